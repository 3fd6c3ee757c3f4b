package org.veilsearch.sdk.internal.document;

import java.util.List;

/**
 * What makes a document findable in an inbox.
 *
 * @param terms its keywords, for its record
 * @param notes whatever else the scheme keeps in the record
 * @param encrypted what the service searches
 * @param cutShort whether it has more terms than any inbox takes
 */
public record Tags(List<String> terms, byte[] notes, List<byte[]> encrypted, boolean cutShort) {
    public static final Tags NONE = new Tags(List.of(), new byte[0], List.of());

    public Tags(List<String> terms, byte[] notes, List<byte[]> encrypted) {
        this(terms, notes, encrypted, false);
    }
}
