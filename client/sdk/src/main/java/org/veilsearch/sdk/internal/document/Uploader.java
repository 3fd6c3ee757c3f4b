package org.veilsearch.sdk.internal.document;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.http.Body;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.CapsuleWrap;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Epochs;
import org.veilsearch.sdk.internal.keys.KeyWrap;
import org.veilsearch.sdk.internal.keys.Origin;

/**
 * Seals and uploads batches of documents. Thread-safe.
 *
 * @param tagger makes a document findable in an inbox, and may throw {@link NotStored}
 * @param lease absent for an inbox, whose documents are live on arrival
 */
public record Uploader(
        CollectionApi api,
        Epochs epochs,
        Wrapping wrapping,
        Function<Incoming, Tags> tagger,
        @Nullable LeaseId lease,
        int batchSize) {
    public Uploader {
        epochs.refreshIfShareable();
    }

    /** For a full-text collection, whose keys the function wraps for the owner in an epoch. */
    public Uploader(
            CollectionApi api,
            Epochs epochs,
            Function<Epoch, KeyWrap> ownersWrap,
            Function<Incoming, Tags> tagger,
            @Nullable LeaseId lease,
            int batchSize) {
        this(
                api,
                epochs,
                new Wrapping(ownersWrap, CapsuleWrap::to, false, Wrapping.Origins.all(Origin.UNPROVEN)),
                tagger,
                lease,
                batchSize);
    }

    /** Returns why, for each document that was not uploaded. */
    public Map<Incoming, String> upload(List<Incoming> documents) {
        Map<Incoming, String> problems = new HashMap<>();
        Map<Incoming, Tags> tagged = new LinkedHashMap<>();
        for (Incoming document : documents) {
            try {
                tagged.put(document, tagger.apply(document));
            } catch (NotStored e) {
                problems.put(document, e.problem());
            }
        }
        try {
            if (!tagged.isEmpty()) {
                send(tagged.entrySet().stream()
                        .map(each -> UploadRow.of(each.getKey(), each.getValue()))
                        .toList());
            }
        } catch (NotStored e) {
            tagged.keySet().forEach(document -> problems.put(document, e.problem()));
        } catch (ServiceException e) {
            if (!CollectionApi.isRefusal(e, ErrorCode.TOO_LARGE)) {
                throw e;
            }
            // One document over the service's limit must not take the others with it.
            for (Incoming document : tagged.keySet()) {
                problems.putAll(
                        tagged.size() == 1
                                ? Map.of(document, requireNonNull(e.getMessage()))
                                : upload(List.of(document)));
            }
        }
        return problems;
    }

    /** Returns the id of each revision's row. */
    public List<DocumentId> uploadRevisions(List<Revision> revisions) {
        List<UploadRow> rows = revisions.stream().map(UploadRow::of).toList();
        send(rows);
        return rows.stream().map(row -> Envelope.idOf(row.dataKey())).toList();
    }

    private void send(List<UploadRow> rows) {
        wrapping.origins()
                .lend(
                        rows.size(),
                        origins -> epochs.write(epoch -> {
                            try (UploadRow.Sealer sealer = new UploadRow.Sealer(epoch, wrapping)) {
                                List<Body> sealed = IntStream.range(0, rows.size())
                                        .mapToObj(i -> sealer.seal(rows.get(i), origins.apply(i)))
                                        .toList();
                                api.addDocuments(rows.size(), epoch.id().number(), lease, joined(sealed));
                            }
                            return true;
                        }));
    }

    private static Body joined(List<Body> sealed) {
        return Body.binary(sealed.stream().mapToLong(Body::length).sum(), out -> {
            OutputStream buffered = new BufferedOutputStream(out, 1 << 16);
            for (Body each : sealed) {
                each.content().writeTo(buffered);
            }
            buffered.flush();
        });
    }
}
