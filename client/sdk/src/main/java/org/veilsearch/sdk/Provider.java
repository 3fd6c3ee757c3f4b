package org.veilsearch.sdk;

import java.net.URI;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;

/**
 * What this package needs of its implementation, which it finds as a {@link java.util.ServiceLoader} service. So the
 * implementation depends on this package, and not the other way round. Applications neither call nor implement it.
 */
public interface Provider {
    /** Does the work of {@link Veilsearch.Builder#build}. */
    Veilsearch connect(Settings settings);

    /** Does the work of {@link Grant#decode}. */
    Grant decodeGrant(byte[] encoded);

    /** Does the work of {@link Invitation#decode}. */
    Invitation decodeInvitation(SecretBytes encoded);

    /** What a {@link Veilsearch.Builder} collected. It has a token or a grant. */
    record Settings(
            URI address,
            @Nullable Supplier<SecretBytes> token,
            @Nullable Grant grant,
            SecretBytes master,
            ConnectionOptions connection,
            @Nullable Path stateFolder,
            long memoryBytes,
            long cacheBytes,
            IndexListener indexListener,
            boolean acceptRollback) {}
}
