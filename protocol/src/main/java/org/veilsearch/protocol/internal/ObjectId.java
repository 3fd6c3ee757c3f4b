package org.veilsearch.protocol.internal;

/** Names one stored object of a segment. */
public record ObjectId(String hex) implements Id {
    public ObjectId {
        Ids.require(hex);
    }

    public static ObjectId random() {
        return new ObjectId(Ids.random());
    }

    @Override
    public String toString() {
        return hex;
    }
}
