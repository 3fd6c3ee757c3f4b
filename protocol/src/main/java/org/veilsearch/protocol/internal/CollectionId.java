package org.veilsearch.protocol.internal;

/** Tells a collection from all others, even from an earlier one of the same name. */
public record CollectionId(String hex) implements Id {
    public CollectionId {
        Ids.require(hex);
    }

    public static CollectionId random() {
        return new CollectionId(Ids.random());
    }

    @Override
    public String toString() {
        return hex;
    }
}
