package org.veilsearch.fuzz;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Provider;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.Kinds;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Epochs;
import org.veilsearch.sdk.internal.state.LocalState;

/** The owners of fictional collections, which have no service. */
public final class Offline {
    private static final Map<Scheme, SecretBytes> SCHEME_KEYS = new HashMap<>();

    private Offline() {}

    public static SecretBytes schemeKey(Scheme scheme) {
        return SCHEME_KEYS.computeIfAbsent(
                scheme,
                unused -> Kinds.of(scheme).newKeys(CollectionOptions.of(scheme)).schemeKey());
    }

    public static CollectionKeys keys(Scheme scheme) {
        return CollectionKeys.generate("notes", scheme, schemeKey(scheme));
    }

    public static OwnerAccess owner(CollectionKeys keys) {
        Epoch epoch = keys.firstEpoch(keys.profile().scheme().isInbox(), false);
        return new OwnerAccess(
                Kinds.of(keys.profile().scheme()),
                null,
                keys,
                new Epochs(epoch, () -> epoch),
                state(null).of(keys.profile().id().hex()));
    }

    public static LocalState state(Path folder) {
        return new LocalState(new Provider.Settings(
                null,
                null,
                null,
                Forgery.KEY,
                null,
                folder,
                1 << 20,
                Long.MAX_VALUE,
                (collection, step, done, total) -> {},
                false));
    }
}
