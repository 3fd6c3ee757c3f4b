package org.veilsearch.sdk.internal.add;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;
import org.veilsearch.sdk.internal.document.Incoming;

/**
 * The way of an add: read, admit, seal and upload, index, commit. The calling thread reads, admits and commits. Batches
 * are meanwhile uploaded on other threads, and indexed there one after another. Every stage keeps the arrivals' order.
 */
public final class AddPipeline<P> {
    private static final long BATCH_BYTES = 4 << 20;
    private static final int MOST_BATCHES_IN_FLIGHT = 6;

    /** Each document in flight takes several times its size, and one can have tens of megabytes of text. */
    private static final long BYTES_IN_FLIGHT = 16 << 20;

    /** A slow source's documents wait about this long for their batch to fill, so that commits come on time. */
    private static final Duration LONGEST_FILLING = Duration.ofMinutes(1);

    private final AddTarget<P> target;
    private final Admission admission;
    private final Deque<InFlight<P>> inFlight = new ArrayDeque<>();
    private final ExecutorService workers =
            Executors.newFixedThreadPool(Math.min(4, Runtime.getRuntime().availableProcessors() + 1), task -> {
                Thread thread = new Thread(task, "veilsearch-add");
                thread.setDaemon(true);
                return thread;
            });
    private CompletableFuture<List<P>> lastIndexed = CompletableFuture.completedFuture(List.of());
    private List<Arrival> batch = new ArrayList<>();
    private long batchBytes;
    private long batchStarted = System.nanoTime();

    private AddPipeline(AddTarget<P> target) {
        this.target = target;
        this.admission = new Admission(target.canAmend());
    }

    public static <P> void run(AddTarget<P> target, List<AddCall> calls) {
        if (calls.get(0).isDryRun()) {
            DryRun.run(target, calls.get(0));
            return;
        }
        AddPipeline<P> pipeline = new AddPipeline<>(target);
        try {
            for (AddCall call : calls) {
                for (Optional<Arrival> read = call.next(target.holdings());
                        read.isPresent();
                        read = call.next(target.holdings())) {
                    pipeline.add(pipeline.admission.admit(read.get(), target.holdings()));
                }
            }
            pipeline.startBatch(true);
        } finally {
            pipeline.workers.shutdownNow();
        }
    }

    /** A large document goes alone, so that its failure is its own. */
    private void add(Arrival arrival) {
        Incoming content = arrival instanceof Arrival.Admitted admitted ? admitted.document() : null;
        boolean alone = content != null && content.isLarge();
        if (!batch.isEmpty() && (alone || batch.size() == target.uploader().batchSize())) {
            startBatch(false);
        }
        batch.add(arrival);
        batchBytes += content == null ? 0 : content.bytesInMemory();
        batchBytes += arrival instanceof Arrival.Amending amending && amending.text() != null
                ? 2L * amending.text().length()
                : 0;
        if (System.nanoTime() - batchStarted >= LONGEST_FILLING.toNanos()) {
            startBatch(false);
            commitWhile(() -> true);
        } else if (alone || batchBytes >= BATCH_BYTES) {
            startBatch(false);
        }
    }

    /** Also commits what is ready, and waits while too much is in flight. */
    private void startBatch(boolean last) {
        List<Arrival> arrivals = batch;
        lastIndexed = CompletableFuture.supplyAsync(() -> upload(arrivals), workers)
                .thenCombineAsync(lastIndexed, (uploaded, earlier) -> target.index(uploaded, last), workers);
        inFlight.add(new InFlight<>(lastIndexed, batchBytes));
        batch = new ArrayList<>();
        batchBytes = 0;
        batchStarted = System.nanoTime();
        commitWhile(() -> last
                || inFlight.getFirst().parcels.isDone()
                || inFlight.size() > MOST_BATCHES_IN_FLIGHT
                || inFlight.stream().mapToLong(InFlight::bytes).sum() > BYTES_IN_FLIGHT);
    }

    /** Waits for the oldest batches, and commits what they have made ready. */
    private void commitWhile(BooleanSupplier condition) {
        while (!inFlight.isEmpty() && condition.getAsBoolean()) {
            for (P parcel : UncheckedWaits.await(inFlight.removeFirst().parcels)) {
                admission.settled(target.commit(parcel).report());
            }
        }
    }

    private List<Arrival> upload(List<Arrival> arrivals) {
        List<Incoming> documents = new ArrayList<>();
        for (Arrival arrival : arrivals) {
            if (arrival instanceof Arrival.Admitted admitted) {
                documents.add(admitted.document());
            }
        }
        Map<Incoming, String> problems = target.uploader().upload(documents);
        return arrivals.stream()
                .map(arrival -> arrival instanceof Arrival.Admitted admitted
                                && problems.containsKey(admitted.document())
                        ? new Arrival.Failed(
                                arrival.call(), admitted.document().summary().name(), problems.get(admitted.document()))
                        : arrival)
                .toList();
    }

    private record InFlight<P>(Future<List<P>> parcels, long bytes) {}
}
