package org.veilsearch.gateway.internal;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.ServiceException;

/**
 * Keeps full-text collections open, as an application does, so that a search or an upload need not first ask for their keys.
 * Each use still checks the signed manifest, and names the collection's id, so the service refuses one that has lost its name.
 */
@Component
final class KeptCollections {
    /** Opening also tells a restored service which tokens have ended, so it is repeated by the clock, whatever is searched. */
    private static final Duration REOPENED_AFTER = Duration.ofMinutes(5);

    private static final int MOST_KEPT = 100;

    private final Library library;
    private final Cache<Library.Location, DocumentCollection> kept = Caffeine.newBuilder()
            .executor(Runnable::run)
            .expireAfterWrite(REOPENED_AFTER)
            .maximumSize(MOST_KEPT)
            .build();

    KeptCollections(Library library) {
        this.library = library;
    }

    /** Fails now if there is no such collection, and not after a long upload. */
    void require(String name) {
        use(name, opened -> opened);
    }

    /** Runs the work, and once more on the newly opened collection if the kept one has gone or gone back. */
    <T> T use(String name, Function<DocumentCollection, T> work) {
        Library.Location location = library.locate(name);
        DocumentCollection held = kept.getIfPresent(location);
        if (held != null) {
            try {
                return work.apply(held);
            } catch (ServiceException | RollbackException e) {
                kept.invalidate(location);
                if (e instanceof ServiceException refusal
                        && !refusal.code().equals(ErrorCode.UNKNOWN_COLLECTION.wireName())) {
                    throw e;
                }
            }
        }
        DocumentCollection opened = location.open();
        if (!opened.scheme().isInbox()) {
            kept.put(location, opened);
        }
        return work.apply(opened);
    }
}
