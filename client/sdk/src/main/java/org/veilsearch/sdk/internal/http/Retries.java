package org.veilsearch.sdk.internal.http;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.UnknownHostException;
import java.util.concurrent.ThreadLocalRandom;
import javax.net.ssl.SSLHandshakeException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.concurrent.Pauses;

/** Decides, for one request, whether to try again and after how long. */
final class Retries {
    private static final Logger LOG = LoggerFactory.getLogger(Retries.class);
    private static final long FIRST_PAUSE_MILLIS = 100;
    private static final long LONGEST_PAUSE_MILLIS = 5000;

    private final ConnectionOptions options;
    private int failures;
    private long patienceMillis;

    Retries(ConnectionOptions options) {
        this.options = options;
        this.patienceMillis = options.readTimeout().toMillis();
    }

    /** Waits, and returns true, if another attempt is worth it. Being told to slow down costs time, and no attempt. */
    boolean waitedAfter(IOException failure) {
        long asked = failure instanceof Later later ? later.afterMillis : 0;
        boolean throttled = failure instanceof Later later && later.throttled && asked > 0;
        failures += throttled ? 0 : 1;
        long pause = Math.max(
                asked, Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS << Math.min(Math.max(0, failures - 1), 16)));
        patienceMillis -= pause;
        if (failures >= options.attempts()
                || patienceMillis < 0
                || failure instanceof InterruptedIOException
                || failure instanceof UnknownHostException
                || failure instanceof SSLHandshakeException) {
            return false;
        }
        LOG.debug("A request is repeated in {} ms, after: {}", pause, failure.getMessage());
        // The spread keeps clients that were refused together from coming back together.
        Pauses.sleep(pause + ThreadLocalRandom.current().nextLong(pause / 4 + 1));
        return true;
    }

    /** An answer that asks for another attempt. */
    static final class Later extends IOException {
        final ServiceException refusal;
        private final boolean throttled;
        private final long afterMillis;

        Later(ServiceException refusal, boolean throttled, long afterSeconds) {
            super(refusal.getMessage());
            this.refusal = refusal;
            this.throttled = throttled;
            this.afterMillis = 1000 * afterSeconds;
        }
    }
}
