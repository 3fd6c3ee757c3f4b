package org.veilsearch.sdk.internal.document;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.concurrent.Pauses;
import org.veilsearch.sdk.internal.http.Body;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.CapsuleWrap;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Epochs;
import org.veilsearch.sdk.internal.keys.KeyWrap;

/**
 * Seals and uploads documents in batches on all cores, while the calling thread reads the next ones. Results come back
 * on the calling thread, in order.
 *
 * @param <T> what indexing a document yields for the caller
 */
public final class Uploader<T> implements AutoCloseable {
    private static final long BATCH_BYTES = 4 << 20;
    private static final int MAX_WORKERS = 4;

    /** Each document in flight takes several times its size, and one can have tens of megabytes of text. */
    private static final long BYTES_IN_FLIGHT = 16 << 20;

    private final Destination destination;
    private final Function<Incoming, Indexed<T>> index;
    private final Consumer<List<Result<T>>> done;
    private final int workerCount = Math.min(MAX_WORKERS, Runtime.getRuntime().availableProcessors());
    private final ExecutorService workers = Executors.newFixedThreadPool(workerCount, task -> {
        Thread thread = new Thread(task, "veilsearch-upload");
        thread.setDaemon(true);
        return thread;
    });
    private final Deque<Running<T>> running = new ArrayDeque<>();
    private List<Incoming> batch = new ArrayList<>();
    private long batchBytes;

    /** The indexing runs on any thread, and may throw {@link NotStored}. */
    public Uploader(Destination destination, Function<Incoming, Indexed<T>> index, Consumer<List<Result<T>>> done) {
        this.destination = destination;
        this.index = index;
        this.done = done;
        destination.epochs.refreshIfShareable();
    }

    /** A large document goes alone, so that its failure is its own. */
    public void add(Incoming document) {
        if (document.isLarge()) {
            startBatch();
        }
        batch.add(document);
        batchBytes += document.bytesInMemory();
        if (document.isLarge() || batch.size() == destination.batchSize || batchBytes >= BATCH_BYTES) {
            startBatch();
        }
    }

    /** Returns when all that was added has come back. */
    public void drain() {
        startBatch();
        while (!running.isEmpty()) {
            finishOldest();
        }
    }

    @Override
    public void close() {
        workers.shutdownNow();
    }

    private void startBatch() {
        if (!batch.isEmpty()) {
            List<Incoming> documents = batch;
            running.add(new Running<>(workers.submit(() -> upload(documents)), batchBytes));
            batch = new ArrayList<>();
            batchBytes = 0;
        }
        while (running.size() > workerCount + 1
                || running.stream().mapToLong(Running::bytes).sum() > BYTES_IN_FLIGHT
                || (!running.isEmpty() && running.getFirst().results.isDone())) {
            finishOldest();
        }
    }

    private void finishOldest() {
        done.accept(Pauses.await(running.removeFirst().results));
    }

    private List<Result<T>> upload(List<Incoming> documents) {
        List<Result<T>> results = new ArrayList<>();
        List<Map.Entry<Incoming, Tags>> accepted = new ArrayList<>();
        for (Incoming document : documents) {
            try {
                Indexed<T> indexed = index.apply(document);
                accepted.add(Map.entry(document, indexed.tags));
                results.add(new Result<>(document.summary(), indexed.value, ""));
            } catch (NotStored e) {
                results.add(new Result<>(document.summary(), null, e.problem()));
            }
        }
        try {
            return accepted.isEmpty()
                    ? results
                    : destination.epochs.write(epoch -> {
                        send(accepted, epoch);
                        return results;
                    });
        } catch (NotStored e) {
            return documents.stream()
                    .map(each -> new Result<T>(each.summary(), null, e.problem()))
                    .toList();
        } catch (ServiceException e) {
            if (!CollectionApi.isRefusal(e, ErrorCode.TOO_LARGE)) {
                throw e;
            }
            // One document over the service's limit must not take the others with it.
            return documents.size() == 1
                    ? List.of(new Result<T>(documents.get(0).summary(), null, requireNonNull(e.getMessage())))
                    : documents.stream()
                            .flatMap(each -> upload(List.of(each)).stream())
                            .toList();
        }
    }

    private void send(List<Map.Entry<Incoming, Tags>> documents, Epoch epoch) {
        KeyWrap forOwner = destination.ownersWrap.apply(epoch);
        KeyWrap forRecipients = CapsuleWrap.to(epoch);
        List<Sealed> sealed = documents.stream()
                .map(each -> seal(each.getKey(), each.getValue(), epoch.collectionId(), forOwner, forRecipients))
                .toList();
        destination.api.addDocuments(
                sealed.size(),
                epoch.id().number(),
                destination.lease,
                Body.binary(sealed.stream().mapToLong(Sealed::length).sum(), out -> {
                    OutputStream buffered = new BufferedOutputStream(out, 1 << 16);
                    for (Sealed each : sealed) {
                        Frames.write(buffered, each.frame);
                        each.envelope.sealOriginal(
                                each.document.summary().size(), each.document::writeOriginal, buffered);
                    }
                    buffered.flush();
                }));
    }

    private static Sealed seal(
            Incoming document, Tags tags, String collectionId, KeyWrap forOwner, KeyWrap forRecipients) {
        String id = document.summary().id();
        SecretBytes dataKey = document.dataKey();
        Envelope envelope = Envelope.of(collectionId, dataKey);
        long originalLength = envelope.sealedOriginalLength(document.summary().size());
        byte[] frame = new DocumentUpload(
                        id,
                        forOwner.wrap(dataKey, envelope.context()),
                        forRecipients.wrap(dataKey, envelope.context()),
                        envelope.sealRecord(document.record(tags)),
                        envelope.sealText(document.document().text()),
                        tags.encrypted(),
                        originalLength)
                .encode();
        return new Sealed(document, envelope, frame, Frames.length(frame) + originalLength);
    }

    /** Where documents go. An inbox has no lease. */
    public record Destination(
            CollectionApi api,
            Epochs epochs,
            Function<Epoch, KeyWrap> ownersWrap,
            @Nullable String lease,
            int batchSize) {}

    public record Indexed<T>(T value, Tags tags) {}

    /** It has a value if it was uploaded, and otherwise a problem. */
    public record Result<T>(Summary summary, @Nullable T value, String problem) {}

    private record Sealed(Incoming document, Envelope envelope, byte[] frame, long length) {}

    private record Running<T>(Future<List<Result<T>>> results, long bytes) {}
}
