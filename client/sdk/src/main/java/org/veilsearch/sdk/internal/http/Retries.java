package org.veilsearch.sdk.internal.http;

import dev.failsafe.ExecutionContext;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.RetryPolicy;
import dev.failsafe.RetryPolicyBuilder;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Headers;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.ServiceException;

/** Which failures of a request are worth another attempt, and after how long. */
final class Retries {
    /** The spread of pauses keeps clients that were refused together from coming back together. */
    private static final double JITTER = 0.1;

    private Retries() {}

    /** Being told to slow down costs time, and no attempt. The pauses of one request end at the read time-out. */
    static FailsafeExecutor<Object> forOneRequest(ConnectionOptions options) {
        AtomicLong patienceMillis = new AtomicLong(options.readTimeout().toMillis());
        RetryPolicy<Object> failed = pausing(patienceMillis)
                .handleIf(failure -> failure instanceof IOException && !isThrottling(failure))
                .abortOn(List.of(InterruptedIOException.class, UnknownHostException.class))
                .abortOn(List.of(SSLHandshakeException.class, SSLPeerUnverifiedException.class))
                .withMaxAttempts(options.attempts())
                .build();
        RetryPolicy<Object> throttled = pausing(patienceMillis)
                .handleIf(Retries::isThrottling)
                .withMaxAttempts(-1)
                .build();
        if (options.restartPatience().isZero()) {
            return Failsafe.with(failed, throttled);
        }
        AtomicLong restartMillis = new AtomicLong(
                Math.min(patienceMillis.get(), options.restartPatience().toMillis()));
        RetryPolicy<Object> restarting = pausing(restartMillis)
                .handleIf(failure -> failure instanceof ComeBackLater answer && answer.cause == Cause.RESTART)
                .withMaxAttempts(-1)
                .build();
        return Failsafe.with(failed, throttled, restarting);
    }

    private static RetryPolicyBuilder<Object> pausing(AtomicLong patienceMillis) {
        return RetryPolicy.builder()
                .withBackoff(Duration.ofMillis(125), Duration.ofSeconds(5))
                .withDelayFn(Retries::askedPause)
                .withJitter(JITTER)
                .onRetryScheduled(
                        retry -> patienceMillis.addAndGet(-retry.getDelay().toMillis()))
                .abortOn(failure -> askedMillis(failure) > patienceMillis.get());
    }

    /** The pause is long enough that the jitter never makes it shorter than the service asked. A negative one means the back-off. */
    private static Duration askedPause(ExecutionContext<Object> context) {
        long asked = askedMillis(context.getLastException());
        return Duration.ofMillis(asked == 0 ? -1 : (long) (asked / (1 - JITTER)));
    }

    private static long askedMillis(Throwable failure) {
        return failure instanceof ComeBackLater answer ? answer.afterMillis : 0;
    }

    private static boolean isThrottling(Throwable failure) {
        return failure instanceof ComeBackLater answer && answer.cause == Cause.THROTTLING && answer.afterMillis > 0;
    }

    /** Reads Retry-After, which is seconds or a date. A date counts from the answer's own, since clocks differ. */
    static long pauseMillis(Headers answer) {
        String seconds = String.valueOf(answer.get("Retry-After"));
        Instant date = answer.getInstant("Retry-After");
        if (date == null) {
            return seconds.matches("\\d{1,9}") ? 1000 * Long.parseLong(seconds) : 0;
        }
        Instant now = Objects.requireNonNullElseGet(answer.getInstant("Date"), Instant::now);
        return Math.max(0, Duration.between(now, date).toMillis());
    }

    enum Cause {
        THROTTLING,
        RESTART,
        OTHER
    }

    /** A failure that asks for another attempt, with what to throw if there is none. */
    static final class ComeBackLater extends IOException {
        final ServiceException refusal;
        private final Cause cause;
        private final long afterMillis;

        ComeBackLater(ServiceException refusal, Cause cause, long afterMillis) {
            this.refusal = refusal;
            this.cause = cause;
            this.afterMillis = afterMillis;
        }
    }
}
