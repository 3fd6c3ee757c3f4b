package org.veilsearch.service.internal.web;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.http.HttpServletRequest;
import java.util.concurrent.Semaphore;
import org.springframework.stereotype.Component;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;
import org.veilsearch.service.internal.failure.ServiceException;

/** Bounds the heap that all running requests hold in bodies and answers. Senders have a smaller share of their own. */
@Component
public final class HeapBudget {
    /** A message is read, decoded and, for an answer, encoded. */
    private static final int COPIES = 3;

    private static final int UNIT_BITS = 16;
    private static final String ACCOUNT = HeapBudget.class.getName();

    private final Pool trusted = new Pool(Runtime.getRuntime().maxMemory() / 2);
    private final Pool senders = new Pool(Runtime.getRuntime().maxMemory() / 8);

    /** The account of the request that this thread serves. */
    public static Account current() {
        return (Account) requireNonNull(
                RequestContextHolder.currentRequestAttributes().getAttribute(ACCOUNT, RequestAttributes.SCOPE_REQUEST));
    }

    public Account open(HttpServletRequest request, boolean sender) {
        Account account = new Account(sender ? senders : trusted);
        request.setAttribute(ACCOUNT, account);
        return account;
    }

    private record Pool(int size, Semaphore free) {
        Pool(long bytes) {
            this((int) (bytes >> UNIT_BITS), new Semaphore((int) (bytes >> UNIT_BITS)));
        }
    }

    /** What one request holds. */
    public static final class Account implements AutoCloseable {
        private final Pool pool;
        private int held;

        private Account(Pool pool) {
            this.pool = pool;
        }

        /** The most that a request could hold if it ran alone. */
        public long mostBytes() {
            return ((long) pool.size << UNIT_BITS) / COPIES;
        }

        /** Raises what it holds to this much in all. A message beyond the whole share runs alone. */
        public void hold(long bytes) {
            int wanted = (int) Math.min(pool.size, (COPIES * bytes) >> UNIT_BITS);
            if (wanted > held) {
                if (!pool.free.tryAcquire(wanted - held)) {
                    throw ServiceException.busy("The service's memory is taken by other requests");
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
