package org.veilsearch.sdk.internal.segment;

import java.util.List;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.access.Kind;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.keys.KeyWrap;
import org.veilsearch.sdk.internal.keys.OwnerKeyWrap;
import org.veilsearch.sdk.internal.language.Language;

/** A kind of collection whose index is segments under a manifest. It says only which format they have. */
public abstract class SegmentKind implements Kind {
    private static final Format SETTINGS = new Format("SSET", 2, "collection's settings");

    protected abstract SegmentFormat format(Access access, Settings settings);

    @Override
    public final NewKeys newKeys(CollectionOptions options) {
        return new NewKeys(SETTINGS.encoder().i32(options.localSegmentBytes()).string(options.language()));
    }

    /** The scheme keeps only settings. */
    @Override
    public final NewKeys newKeysLike(OwnerAccess owner) {
        return new NewKeys(owner.schemeKey(), new byte[0]);
    }

    @Override
    public final DocumentCollection open(Access access) {
        return open(access, Timing.SYSTEM);
    }

    DocumentCollection open(Access access, Timing timing) {
        Settings settings = SETTINGS.decode(
                access.schemeKey().expose(),
                in -> new Settings(in.i32(), in.version() == 1 ? Language.ENGLISH : knownLanguage(in.string())));
        return new SegmentedCollection(access, format(access, settings), timing);
    }

    @Override
    public final boolean takesSenders() {
        return false;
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

    private static Language knownLanguage(String stored) {
        if (!Language.names().contains(stored)) {
            throw new NewerFormatException(
                    "The collection has the language " + stored + ", of a later release; upgrade Veilsearch");
        }
        return Language.named(stored);
    }

    /** The service searches no segment of up to so many bytes. */
    protected record Settings(int localBytes, Language language) {}
}
