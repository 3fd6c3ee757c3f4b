package org.veilsearch.service.internal.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.bucket4j.Bucket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.Settings;

/** Bounds each token's rate, and the threads that senders and searches can hold, so that others always get one. */
@Component
final class Throttle {
    /** The requests that one sender may have running. Its client uploads on up to four threads. */
    private static final int FOR_ONE_SENDER = 8;
    /** The requests that all senders may have running, on Tomcat's 200 threads. */
    private static final int FOR_ALL_SENDERS = 48;
    /** Bucket4j refills at most one token a nanosecond. */
    private static final int HIGHEST_RATE = 1_000_000_000;

    private final Settings.Bounds limits;
    /** A bucket is full again after a second, so an idle token's can be forgotten. */
    private final Cache<String, Bucket> rates =
            Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(1)).build();
    /** A running request refers to its token's semaphore, so only one with all its permits can be forgotten. */
    private final Cache<String, Semaphore> running =
            Caffeine.newBuilder().weakValues().build();

    private final Semaphore senders = new Semaphore(FOR_ALL_SENDERS);
    private final Semaphore searches;

    Throttle(Settings settings) {
        this.limits = settings.limits();
        this.searches = new Semaphore(limits.searches());
    }

    /** A bucket that allows so many a second, and up to a second's worth at once. */
    static Bucket perSecond(int rate) {
        return Bucket.builder()
                .addLimit(
                        limit -> limit.capacity(rate).refillGreedy(Math.min(rate, HIGHEST_RATE), Duration.ofSeconds(1)))
                .withNanosecondPrecision()
                .build();
    }

    /** Counts a request or refuses it, and returns what to run when it is done. */
    Runnable admit(Caller caller, boolean sender, boolean search) {
        String key = sender + caller.id();
        int rate = sender ? limits.senderRate() : limits.rate();
        if (!rates.get(key, unused -> perSecond(rate)).tryConsume(1)) {
            throw new ServiceException(
                    ErrorCode.TOO_MANY_REQUESTS,
                    "This token may make " + rate + " requests a second; try again in a moment");
        } else if (!sender && !search) {
            return () -> {};
        }
        // No token but the admin's can take every search.
        int most = sender ? FOR_ONE_SENDER : caller.admin() ? limits.searches() : Math.max(1, limits.searches() / 2);
        Semaphore own = running.get(key, unused -> new Semaphore(most));
        Semaphore shared = sender ? senders : searches;
        if (own.tryAcquire()) {
            if (shared.tryAcquire()) {
                return () -> List.of(own, shared).forEach(Semaphore::release);
            }
            own.release();
        }
        throw new ServiceException(
                ErrorCode.TOO_MANY_REQUESTS,
                "Too many " + (sender ? "uploads" : "searches") + " are running; try again in a moment");
    }
}
