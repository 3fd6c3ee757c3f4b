package org.veilsearch.sdk.internal.concurrent;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.veilsearch.core.VeilsearchException;

/** Waiting, with an interruption as a failure like any other. */
public final class UncheckedWaits {
    private UncheckedWaits() {}

    public static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    /** The result, or the task's own exception. */
    public static <T> T await(Future<T> task) {
        try {
            return task.get();
        } catch (InterruptedException e) {
            throw interrupted(e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }

    public static VeilsearchException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new VeilsearchException("The operation was interrupted; run it again", cause);
    }
}
