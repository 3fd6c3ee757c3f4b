package org.veilsearch.sdk.internal.segment;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The clock by which removed documents fall due for erasing, and the timer that waits for that. */
interface Timing {
    /** Its tasks run on daemon threads, and so keep no program from ending. */
    Timing SYSTEM = new Timing() {
        @Override
        public Instant now() {
            return Instant.now();
        }

        @Override
        public void after(Duration wait, Runnable task) {
            CompletableFuture.delayedExecutor(wait.toMillis() + 1, TimeUnit.MILLISECONDS, due -> {
                        Thread thread = new Thread(due, "veilsearch-upkeep");
                        thread.setDaemon(true);
                        thread.start();
                    })
                    .execute(task);
        }
    };

    Instant now();

    void after(Duration wait, Runnable task);
}
