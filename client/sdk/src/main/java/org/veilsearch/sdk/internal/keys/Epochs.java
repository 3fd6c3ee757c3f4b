package org.veilsearch.sdk.internal.keys;

import java.util.function.Function;
import java.util.function.Supplier;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.http.CollectionApi;

/** Follows a collection's epochs for someone who writes to it. Thread-safe. */
public final class Epochs {
    private final Supplier<Epoch> fetch;
    private volatile Epoch current;
    private volatile Runnable dueRotation = () -> {};

    /** The supplier asks the service, and fails if it has gone back. */
    public Epochs(Epoch first, Supplier<Epoch> fetch) {
        this.current = first;
        this.fetch = fetch;
    }

    /** The epoch as last seen, without asking the service. */
    public Epoch current() {
        return current;
    }

    public synchronized Epoch refresh() {
        current = fetch.get();
        return current;
    }

    /** Sets what starts a new epoch if the current one may not be written in. Only an owner can do that. */
    public void rotateWhenDueBy(Runnable rotation) {
        dueRotation = rotation;
    }

    public void rotateIfDue() {
        dueRotation.run();
    }

    /** Call this before a write. A write that the service refuses as stale has still been seen, under a revoked reader's keys. */
    public void refreshIfShareable() {
        if (current.isShareable()) {
            refresh();
        }
    }

    /** Runs a write, and again in each newer epoch for as long as the service refuses it as stale. */
    public <T> T write(Function<Epoch, T> write) {
        rotateIfDue();
        for (Epoch used = current; ; used = current) {
            try {
                return write.apply(used);
            } catch (ServiceException e) {
                if (!CollectionApi.isRefusal(e, ErrorCode.STALE_EPOCH)) {
                    throw e;
                }
                refresh();
                rotateIfDue();
                if (current.id().equals(used.id())) {
                    throw e;
                }
            }
        }
    }
}
