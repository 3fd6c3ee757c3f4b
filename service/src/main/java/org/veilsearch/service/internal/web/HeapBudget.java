package org.veilsearch.service.internal.web;

import java.util.concurrent.Semaphore;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.Settings;

/** Bounds the heap that all running requests hold in bodies and answers. Senders have a smaller share of their own. */
@Component
public final class HeapBudget {
    /** A message is read, decoded and, for an answer, encoded. */
    private static final int COPIES = 3;

    private static final int UNIT_BITS = 16;

    private final Pool trusted = new Pool(Runtime.getRuntime().maxMemory() / 2);
    private final Pool senders = new Pool(Runtime.getRuntime().maxMemory() / 8);
    private final long messageLimit;

    HeapBudget(Settings settings) {
        this.messageLimit = settings.limits().requestSize().toBytes();
    }

    public Account open() {
        return new Account(trusted, () -> {});
    }

    /** A recipient is given room only once all of its body is here. */
    public Account openForRecipient(BodySpool.Request request) {
        return new Account(trusted, request::awaitBody);
    }

    /** A sender is given room only once all of its body is here. */
    public Account openForSender(BodySpool.Request request) {
        return new Account(senders, request::awaitBody);
    }

    private record Pool(int size, Semaphore free) {
        Pool(long bytes) {
            this((int) (bytes >> UNIT_BITS), new Semaphore((int) (bytes >> UNIT_BITS)));
        }
    }

    /** What one request holds. */
    public final class Account implements AutoCloseable {
        private final Pool pool;
        private final Runnable awaitBody;
        private int held;

        private Account(Pool pool, Runnable awaitBody) {
            this.awaitBody = awaitBody;
            this.pool = pool;
        }

        /** The most that a request could hold if it ran alone. */
        public long mostBytes() {
            return ((long) pool.size << UNIT_BITS) / COPIES;
        }

        /** Holds room for a message that is about to be read into memory, unless it is larger than the settings allow. */
        public void holdMessage(long bytes) {
            if (bytes > messageLimit) {
                throw new ServiceException(
                        ErrorCode.TOO_LARGE,
                        "A request, or a document's text and fields, has up to " + messageLimit
                                + " bytes here; split it");
            }
            awaitBody.run();
            hold(bytes);
        }

        /** Raises what the request holds to this much in all. A message beyond the whole share runs alone. */
        public void hold(long bytes) {
            int wanted = (int) Math.min(pool.size, (COPIES * bytes) >> UNIT_BITS);
            if (wanted > held) {
                if (!pool.free.tryAcquire(wanted - held)) {
                    throw new ServiceException(
                            ErrorCode.TOO_MANY_REQUESTS,
                            "The service's memory is taken by other requests; try again in a moment");
                }
                held = wanted;
            }
        }

        @Override
        public void close() {
            pool.free.release(held);
            held = 0;
        }
    }
}
