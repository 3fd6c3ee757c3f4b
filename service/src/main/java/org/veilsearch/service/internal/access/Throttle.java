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

/** Bounds each token's rate, and the threads that senders, recipients and searches can hold, so that others always get one. */
@Component
final class Throttle {

    /** Bucket4j refills at most one token a nanosecond. */
    private static final int HIGHEST_RATE = 1_000_000_000;

    private final Settings.Bounds limits;
    /** A bucket is full again after a second, so an idle token's can be forgotten. */
    private final Cache<String, Bucket> rates =
            Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(1)).build();
    /** A running request refers to its token's semaphore, so only one with all its permits can be forgotten. */
    private final Cache<String, Semaphore> running =
            Caffeine.newBuilder().weakValues().build();

    private final OutsiderTurns senders = OutsiderTurns.ofSenders();
    private final OutsiderTurns recipients = OutsiderTurns.ofRecipients();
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

    /** Counts a sender's request or refuses it, and returns what to run when it is done. */
    Runnable admitSender(Caller caller, String address) {
        requireRate("sender " + caller.id(), limits.senderRate());
        return senders.take(caller.id(), address).orElseThrow(() -> tooMany("uploads"));
    }

    /** Counts a request under a grant or refuses it, and returns what to run when it is done. */
    Runnable admitRecipient(Caller caller, String address, boolean search) {
        Runnable endTurn = recipients.take(caller.id(), address).orElseThrow(() -> tooMany("requests"));
        try {
            Runnable endSearch = admit(caller, search);
            return () -> List.of(endSearch, endTurn).forEach(Runnable::run);
        } catch (ServiceException e) {
            endTurn.run();
            throw e;
        }
    }

    /** Counts anyone else's request or refuses it, and returns what to run when it is done. */
    Runnable admit(Caller caller, boolean search) {
        requireRate(caller.id(), limits.rate());
        if (!search) {
            return () -> {};
        }
        // No token but the admin's can take every search.
        int most = caller.admin() ? limits.searches() : Math.max(1, limits.searches() / 2);
        Semaphore own = running.get(caller.id(), unused -> new Semaphore(most));
        if (own.tryAcquire()) {
            if (searches.tryAcquire()) {
                return () -> List.of(own, searches).forEach(Semaphore::release);
            }
            own.release();
        }
        throw tooMany("searches");
    }

    private void requireRate(String key, int rate) {
        if (!rates.get(key, unused -> perSecond(rate)).tryConsume(1)) {
            throw new ServiceException(
                    ErrorCode.TOO_MANY_REQUESTS,
                    "This token may make " + rate + " requests a second; try again in a moment");
        }
    }

    private static ServiceException tooMany(String requests) {
        return new ServiceException(
                ErrorCode.TOO_MANY_REQUESTS, "Too many " + requests + " are running; try again in a moment");
    }
}
