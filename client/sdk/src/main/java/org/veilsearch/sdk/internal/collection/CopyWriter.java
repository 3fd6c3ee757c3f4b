package org.veilsearch.sdk.internal.collection;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.internal.add.AddCall;
import org.veilsearch.sdk.internal.add.AddTarget;
import org.veilsearch.sdk.internal.add.Arrival;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.Tally;

/** Stores copies of documents as they are. Unlike an add, it compares them with nothing, and so merges none. */
final class CopyWriter<P> {
    private static final long BATCH_BYTES = 4 << 20;

    private final AddTarget<P> target;
    private final boolean indexes;
    private final Tally failures;
    private final Consumer<Map<DocumentId, DocumentId>> uploaded;
    private final AddCall call = new AddCall(List.of(), null, AddOptions.defaults());
    private final Map<Incoming, DocumentId> batch = new LinkedHashMap<>();
    private long batchBytes;

    /**
     * Starts with nothing stored.
     *
     * @param indexes whether the copies go into segments
     * @param uploaded hears of each batch: the id of each copy's original, by the copy's id
     */
    CopyWriter(AddTarget<P> target, boolean indexes, Tally failures, Consumer<Map<DocumentId, DocumentId>> uploaded) {
        this.target = target;
        this.indexes = indexes;
        this.failures = failures;
        this.uploaded = uploaded;
    }

    void add(Incoming copy, DocumentId original) {
        if (copy.isLarge()) {
            flush(false);
        }
        batch.put(copy, original);
        batchBytes += copy.bytesInMemory();
        if (copy.isLarge()
                || batchBytes >= BATCH_BYTES
                || batch.size() == target.uploader().batchSize()) {
            flush(false);
        }
    }

    void finish() {
        flush(true);
    }

    private void flush(boolean last) {
        target.uploader()
                .upload(List.copyOf(batch.keySet()))
                .forEach((copy, problem) -> failures.report(batch.remove(copy) + ": " + problem));
        uploaded.accept(batch.entrySet().stream()
                .collect(Collectors.toMap(each -> each.getKey().summary().documentId(), Map.Entry::getValue)));
        if (indexes) {
            List<Arrival> arrivals = batch.keySet().stream()
                    .<Arrival>map(copy -> new Arrival.Admitted(call, copy, null))
                    .toList();
            target.index(arrivals, last).forEach(target::commit);
        }
        batch.clear();
        batchBytes = 0;
    }
}
