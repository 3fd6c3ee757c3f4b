package org.veilsearch.protocol.internal;

import static org.veilsearch.protocol.internal.InvalidMessageException.require;

import java.util.Map;

/** The JSON messages by which a copy of a collection, under other keys, takes its place. */
public final class MoveMessages {
    private MoveMessages() {}

    /**
     * Gives copied documents what only the service knows of their originals: when and from whom they came, and whether
     * they are earlier versions.
     *
     * @param from the id of the collection that is copied
     * @param originals the id of each copy's original, by the copy's id
     */
    public record Stamps(String from, Map<String, String> originals) {
        public Stamps {
            Ids.require(from);
            require(originals != null, "The request needs from and originals");
            originals.keySet().forEach(Ids::require);
            originals.values().forEach(Ids::require);
        }
    }

    /**
     * Deletes a collection and gives its name to the copy, unless it has changed. A repeat does nothing.
     *
     * @param counts those of the collection before it was compared with its copy
     * @param sealedKeys the copy's keys, bound to its new name
     */
    public record Takeover(String from, String name, LedgerMessages.Counts counts, byte[] sealedKeys) {
        public Takeover {
            Ids.require(from);
            require(
                    name != null && counts != null && sealedKeys != null,
                    "The request needs from, name, counts and sealedKeys");
        }
    }
}
