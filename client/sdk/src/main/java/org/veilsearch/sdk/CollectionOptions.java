package org.veilsearch.sdk;

import java.util.List;
import java.util.function.Consumer;
import org.veilsearch.sdk.internal.language.Language;
import org.veilsearch.search.ModulusSize;

/** What is fixed when a collection is created. Immutable. */
public final class CollectionOptions {

    private static final int DEFAULT_LOCAL_SEGMENT_BYTES = 1_000_000;
    private static final int MAX_LOCAL_SEGMENT_BYTES = 4_000_000;

    private final Scheme scheme;
    private int keywords;
    private List<String> watchWords = List.of();
    private int localSegmentBytes;
    private Language language = Language.ENGLISH;
    private ModulusSize modulusSize = ModulusSize.BITS_3072;
    private boolean shareable;

    private CollectionOptions(Scheme scheme) {
        this.scheme = scheme;
        this.keywords = scheme.defaultKeywords;
        this.localSegmentBytes = scheme == Scheme.HXT ? DEFAULT_LOCAL_SEGMENT_BYTES : 0;
    }

    /** The scheme's defaults. */
    public static CollectionOptions of(Scheme scheme) {
        return new CollectionOptions(scheme);
    }

    /**
     * The language whose inflections and stop words {@link Query#any} follows, by its English name or ISO 639-1 code. The
     * default is English, and {@code none} has neither.
     */
    public CollectionOptions withLanguage(String name) {
        if (scheme != Scheme.COMPACT) {
            throw new IllegalArgumentException(
                    "Only the scheme compact follows a language's inflections; leave out the language");
        }
        return with(copy -> copy.language = Language.named(name));
    }

    /** The most words by which an inbox finds a document. By default that is every word in {@code peks}, up to 8,192. */
    public CollectionOptions withKeywords(int count) {
        requireInbox("a number of keywords");
        int most = scheme.mostKeywords;
        if (count < 1 || count > most) {
            throw new IllegalArgumentException("A document carries 1 to " + most + " keywords, not " + count);
        }
        return with(copy -> copy.keywords = count);
    }

    /** Words that become a document's keywords wherever they occur in it. Every sender can read this list. */
    public CollectionOptions withWatchWords(List<String> words) {
        requireInbox("watch words");
        return with(copy -> copy.watchWords = List.copyOf(words));
    }

    /**
     * Segments of {@code hxt} up to this size are downloaded whole and searched on the client, because a search of a small
     * segment would show the service too much. With 0, the service searches them all. It never searches {@code compact}.
     */
    public CollectionOptions withLocalSegmentBytes(int bytes) {
        if (scheme.isInbox()) {
            throw new IllegalArgumentException("An inbox has no segments; leave out their size");
        }
        if (bytes < 0 || bytes > MAX_LOCAL_SEGMENT_BYTES) {
            throw new IllegalArgumentException(
                    "A local segment has 0 to " + MAX_LOCAL_SEGMENT_BYTES + " bytes, not " + bytes);
        }
        return with(copy -> copy.localSegmentBytes = bytes);
    }

    /** The size of the moduli of {@link Scheme#RANKED_PAILLIER}. The default is 3072 bits. */
    public CollectionOptions withModulusSize(ModulusSize size) {
        if (scheme != Scheme.RANKED_PAILLIER) {
            throw new IllegalArgumentException("Only the scheme ranked-paillier has a modulus; leave out its size");
        }
        return with(copy -> copy.modulusSize = size);
    }

    /** Gives each document a capsule of 2 kB, or in {@code peks} a keyword wrap of about 20 kB, so that the collection can be {@linkplain AccessControl#share shared}. */
    public CollectionOptions withShareable(boolean shareable) {
        if (shareable && !scheme.shareable) {
            throw new IllegalArgumentException(
                    "A ranked inbox cannot be shared, because whoever can search it holds its whole key; choose compact, hxt or peks");
        }
        return with(copy -> copy.shareable = shareable);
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

    /** The English name of the language of {@link #withLanguage}, in lower case. */
    public String language() {
        return language.name();
    }

    private CollectionOptions with(Consumer<CollectionOptions> change) {
        CollectionOptions copy = new CollectionOptions(scheme);
        copy.keywords = keywords;
        copy.watchWords = watchWords;
        copy.localSegmentBytes = localSegmentBytes;
        copy.language = language;
        copy.modulusSize = modulusSize;
        copy.shareable = shareable;
        change.accept(copy);
        return copy;
    }

    private void requireInbox(String what) {
        if (!scheme.isInbox()) {
            throw new IllegalArgumentException(
                    "The scheme " + scheme + " indexes every word; leave out " + what + ", or choose the scheme peks");
        }
    }
}
