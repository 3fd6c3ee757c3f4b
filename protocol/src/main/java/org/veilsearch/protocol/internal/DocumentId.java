package org.veilsearch.protocol.internal;

/** Names a stored document. It follows from the document's data key. */
public record DocumentId(String hex) implements Id {
    public DocumentId {
        Ids.require(hex);
    }

    @Override
    public String toString() {
        return hex;
    }
}
