package org.veilsearch.sdk.internal.segment;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.access.Kind;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.keys.KeyWrap;
import org.veilsearch.sdk.internal.keys.OwnerKeyWrap;
import org.veilsearch.search.Postings;
import org.veilsearch.search.Search;
import org.veilsearch.search.Setup;

/** A kind of collection whose index is segments under a manifest. It says only how one segment is encrypted and asked. */
public abstract class SegmentScheme implements Kind {
    private static final Format SETTINGS = new Format("SSET", 1, "collection's settings");

    /** The {@link SegmentBuilder#weight} at which a segment is full. */
    protected abstract long maxWeight();

    /** How many bytes the dictionary keeps for each term, for the scheme to check its list with. */
    protected abstract int checkBytes();

    /** Whether broad searches may be left to {@link CommonLists}. */
    protected abstract boolean keepsCommonLists();

    protected abstract Encrypted encrypt(Postings postings);

    /** Starts the lookups on one segment. */
    protected abstract Asking ask(SecretBytes indexKey, Dictionary dictionary, List<Lookup> lookups);

    @Override
    public final NewKeys newKeys(CollectionOptions options) {
        return new NewKeys(SETTINGS.encoder().i32(options.localSegmentBytes()));
    }

    @Override
    public final DocumentCollection open(Access access) {
        int localBytes = SETTINGS.decode(access.schemeKey().expose(), Decoder::i32);
        return new SegmentedCollection(access, new SegmentStore(access, this, localBytes));
    }

    @Override
    public final KeyWrap.Opener opener(OwnerAccess owner) {
        return new OwnerKeyWrap(owner.keys().wrappingKey());
    }

    @Override
    public final Shared share(OwnerAccess owner, List<String> keywords) {
        if (!keywords.isEmpty()) {
            throw new VeilsearchException(
                    "A full-text collection is shared whole, because its search key finds every word; leave out the keywords, or use a peks inbox");
        }
        return new Shared(owner.schemeKey(), new byte[0]);
    }

    /** An index for the service, its key, and the check of each term's list. */
    public record Encrypted(Setup<?> index, SecretBytes key, BiFunction<String, int[], byte[]> check) {}

    /** Searches to run side by side, and the answer to each lookup once they are done. */
    public record Asking(List<? extends Search<?>> searches, Supplier<List<Lookup.Answer>> answers) {}
}
