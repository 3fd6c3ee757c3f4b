package org.veilsearch.protocol.internal;

/** Names the uploads of one write, which the service keeps until a commit claims them or the lease ends. */
public record LeaseId(String hex) implements Id {
    public LeaseId {
        Ids.require(hex);
    }

    public static LeaseId random() {
        return new LeaseId(Ids.random());
    }

    @Override
    public String toString() {
        return hex;
    }
}
