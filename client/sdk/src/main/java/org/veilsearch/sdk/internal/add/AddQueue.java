package org.veilsearch.sdk.internal.add;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;

/**
 * Lets small adds from many threads share one upload, one segment and one commit. Whoever finds nobody at work takes all
 * that wait, itself included. So a lone add waits for nothing, and a busy collection commits no more often than an idle one.
 */
public final class AddQueue {
    /** Each call holds up to two megabytes, so this bounds what one commit holds. */
    private static final int MOST_TOGETHER = 64;

    private static final int ONE_LATE_IN = 8;
    private static final Duration LONGEST_GATHERING = Duration.ofMillis(50);

    private final Consumer<List<AddCall>> pipeline;
    private final Deque<AddCall> waiting = new ArrayDeque<>();

    /** The calls that are done and whose threads have not yet heard, each with its failure if it has one. */
    private final Map<AddCall, Optional<RuntimeException>> finished = new WeakHashMap<>();

    private boolean busy;

    /** How many calls the next commit should have, and until when it is worth waiting for them. */
    private int expected;

    private long gatherUntil = System.nanoTime();

    public AddQueue(Consumer<List<AddCall>> pipeline) {
        this.pipeline = pipeline;
    }

    /** Returns when the call's outcomes are durable, and its listener has heard them on this thread. */
    public void run(AddCall call) {
        if (call.isDryRun() || !call.readAheadIfSmall()) {
            pipeline.accept(List.of(call));
            return;
        }
        synchronized (this) {
            waiting.add(call);
        }
        for (List<AddCall> turn = awaitTurn(call); !turn.isEmpty(); turn = awaitTurn(call)) {
            List<AddCall> calls = turn;
            if (calls.equals(List.of(call))) {
                runTogether(calls);
            } else {
                // On this thread, its caller's interruption would fail the others' calls too.
                Thread shared = new Thread(() -> runTogether(calls), "veilsearch-adds");
                shared.setDaemon(true);
                shared.start();
            }
        }
        Optional<RuntimeException> failure;
        synchronized (this) {
            failure = requireNonNull(finished.remove(call));
        }
        call.deliver();
        if (failure.isPresent()) {
            throw failure.get();
        }
    }

    /** Whether several calls shared the last commit. */
    public synchronized boolean isShared() {
        return expected > 0;
    }

    /** Returns the calls that this thread is to run, or none once its own is done. */
    private synchronized List<AddCall> awaitTurn(AddCall own) {
        while (!finished.containsKey(own)) {
            long gathering = waiting.size() < expected ? gatherUntil - System.nanoTime() : 0;
            if (!busy && gathering <= 0) {
                break;
            }
            try {
                if (busy) {
                    wait();
                } else {
                    TimeUnit.NANOSECONDS.timedWait(this, gathering);
                }
            } catch (InterruptedException e) {
                waiting.remove(own);
                throw UncheckedWaits.interrupted(e);
            }
        }
        if (finished.containsKey(own)) {
            return List.of();
        }
        busy = true;
        return Stream.generate(waiting::remove)
                .limit(Math.min(MOST_TOGETHER, waiting.size()))
                .toList();
    }

    private void runTogether(List<AddCall> calls) {
        long start = System.nanoTime();
        Optional<RuntimeException> failure =
                Optional.of(new VeilsearchException("The thread that was adding this document failed; add it again"));
        try {
            pipeline.accept(calls);
            failure = Optional.empty();
        } catch (RuntimeException e) {
            failure = Optional.of(e);
        } finally {
            finish(calls, failure, System.nanoTime() - start);
        }
    }

    private synchronized void finish(List<AddCall> calls, Optional<RuntimeException> failure, long nanos) {
        // Callers that shared a commit tend to come back at once, and waiting for them costs less than another commit.
        // Of many, a few will be late, such as the one that merges.
        int underWay = Math.min(MOST_TOGETHER, calls.size() + waiting.size());
        expected = calls.size() > 1 ? underWay - underWay / ONE_LATE_IN : 0;
        gatherUntil = System.nanoTime() + Math.min(nanos, LONGEST_GATHERING.toNanos());
        calls.forEach(call -> finished.put(call, failure));
        busy = false;
        notifyAll();
    }
}
