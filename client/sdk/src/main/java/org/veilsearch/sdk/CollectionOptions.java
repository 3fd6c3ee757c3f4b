package org.veilsearch.sdk;

import java.util.List;
import org.veilsearch.search.ModulusSize;

/** What is fixed when a collection is created. Immutable. */
public final class CollectionOptions {

    private static final int DEFAULT_LOCAL_SEGMENT_BYTES = 1_000_000;
    private static final int MAX_LOCAL_SEGMENT_BYTES = 4_000_000;

    private final Scheme scheme;
    private final int keywords;
    private final List<String> watchWords;
    private final int localSegmentBytes;
    private final ModulusSize modulusSize;
    private final boolean shareable;

    private CollectionOptions(
            Scheme scheme,
            int keywords,
            List<String> watchWords,
            int localSegmentBytes,
            ModulusSize modulusSize,
            boolean shareable) {
        this.shareable = shareable;
        this.modulusSize = modulusSize;
        this.scheme = scheme;
        this.keywords = keywords;
        this.watchWords = List.copyOf(watchWords);
        this.localSegmentBytes = localSegmentBytes;
    }

    /** The scheme's defaults. */
    public static CollectionOptions of(Scheme scheme) {
        int localBytes = scheme.defaultKeywords == 0 ? DEFAULT_LOCAL_SEGMENT_BYTES : 0;
        return new CollectionOptions(
                scheme, scheme.defaultKeywords, List.of(), localBytes, ModulusSize.BITS_2048, false);
    }

    /** How many keywords each document of an inbox carries. In {@code peks} each costs 3 kB and a little time in every search. */
    public CollectionOptions withKeywords(int count) {
        requireInbox("a number of keywords");
        int most = scheme.mostKeywords;
        if (count < 1 || count > most) {
            throw new IllegalArgumentException("A document carries 1 to " + most + " keywords, not " + count);
        }
        return new CollectionOptions(scheme, count, watchWords, localSegmentBytes, modulusSize, shareable);
    }

    /** Words that become a document's keywords wherever they occur in it. Every sender can read this list. */
    public CollectionOptions withWatchWords(List<String> words) {
        requireInbox("watch words");
        return new CollectionOptions(scheme, keywords, words, localSegmentBytes, modulusSize, shareable);
    }

    /**
     * Segments up to this size are downloaded whole and searched on the client, because a search of a small segment
     * would show the service too much. With 0, the service searches them all, and for the commonest words too.
     */
    public CollectionOptions withLocalSegmentBytes(int bytes) {
        if (scheme.isInbox()) {
            throw new IllegalArgumentException("An inbox has no segments; leave out their size");
        }
        if (bytes < 0 || bytes > MAX_LOCAL_SEGMENT_BYTES) {
            throw new IllegalArgumentException(
                    "A local segment has 0 to " + MAX_LOCAL_SEGMENT_BYTES + " bytes, not " + bytes);
        }
        return new CollectionOptions(scheme, keywords, watchWords, bytes, modulusSize, shareable);
    }

    /** The size of the moduli of {@link Scheme#RANKED_PAILLIER}. The default is 2048 bits. */
    public CollectionOptions withModulusSize(ModulusSize size) {
        if (scheme != Scheme.RANKED_PAILLIER) {
            throw new IllegalArgumentException("Only the scheme ranked-paillier has a modulus; leave out its size");
        }
        return new CollectionOptions(scheme, keywords, watchWords, localSegmentBytes, size, shareable);
    }

    /** Gives each document a capsule of 2 kB, so that the collection can be {@linkplain AccessControl#share shared}. */
    public CollectionOptions withShareable(boolean shareable) {
        if (shareable && !scheme.shareable) {
            throw new IllegalArgumentException(
                    "A ranked inbox cannot be shared, because whoever can search it holds its whole key; choose compact, hxt or peks");
        }
        return new CollectionOptions(scheme, keywords, watchWords, localSegmentBytes, modulusSize, shareable);
    }

    /** See {@link #withShareable}. */
    public boolean shareable() {
        return shareable;
    }

    /** See {@link #withModulusSize}. */
    public ModulusSize modulusSize() {
        return modulusSize;
    }

    /** See {@link #of}. */
    public Scheme scheme() {
        return scheme;
    }

    /** See {@link #withKeywords}. */
    public int keywords() {
        return keywords;
    }

    /** See {@link #withWatchWords}. */
    public List<String> watchWords() {
        return watchWords;
    }

    /** See {@link #withLocalSegmentBytes}. */
    public int localSegmentBytes() {
        return localSegmentBytes;
    }

    private void requireInbox(String what) {
        if (!scheme.isInbox()) {
            throw new IllegalArgumentException(
                    "The scheme " + scheme + " indexes every word; leave out " + what + ", or choose the scheme peks");
        }
    }
}
