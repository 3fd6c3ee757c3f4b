package org.veilsearch.sdk.internal.document;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.http.Body;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.CapsuleWrap;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Epochs;
import org.veilsearch.sdk.internal.keys.KeyWrap;

/**
 * Seals and uploads batches of documents. Thread-safe.
 *
 * @param ownersWrap wraps data keys for the owner, in an epoch
 * @param tagger makes a document findable in an inbox, and may throw {@link NotStored}
 * @param lease absent for an inbox, whose documents are live on arrival
 */
public record Uploader(
        CollectionApi api,
        Epochs epochs,
        Function<Epoch, KeyWrap> ownersWrap,
        Function<Incoming, Tags> tagger,
        @Nullable LeaseId lease,
        int batchSize) {
    public Uploader {
        epochs.refreshIfShareable();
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
                        .map(each -> Parts.of(each.getKey(), each.getValue()))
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
        List<Parts> rows = revisions.stream().map(Parts::of).toList();
        send(rows);
        return rows.stream().map(row -> Envelope.idOf(row.dataKey)).toList();
    }

    private void send(List<Parts> rows) {
        epochs.write(epoch -> {
            api.addDocuments(rows.size(), epoch.id().number(), lease, sealAll(rows, epoch));
            return true;
        });
    }

    private Body sealAll(List<Parts> rows, Epoch epoch) {
        KeyWrap forOwner = ownersWrap.apply(epoch);
        KeyWrap forRecipients = CapsuleWrap.to(epoch);
        List<Body> sealed = rows.stream()
                .map(each -> each.seal(epoch.collectionId(), forOwner, forRecipients))
                .toList();
        return Body.binary(sealed.stream().mapToLong(Body::length).sum(), out -> {
            OutputStream buffered = new BufferedOutputStream(out, 1 << 16);
            for (Body each : sealed) {
                each.content().writeTo(buffered);
            }
            buffered.flush();
        });
    }

    /** What one row of the service holds, before it is sealed. */
    private record Parts(
            SecretBytes dataKey,
            Function<Envelope, byte[]> record,
            String text,
            List<byte[]> tags,
            long size,
            DurableFiles.Content original) {
        static Parts of(Incoming document, Tags tags) {
            return new Parts(
                    document.dataKey(),
                    envelope -> envelope.sealRecord(document.offer().record().with(tags)),
                    document.document().text(),
                    tags.encrypted(),
                    document.summary().size(),
                    document::writeOriginal);
        }

        static Parts of(Revision revision) {
            return new Parts(
                    SecretBytes.random(Primitives.KEY_BYTES),
                    envelope -> envelope.sealRevision(revision),
                    revision.hasText() ? revision.text() : "",
                    List.of(),
                    0,
                    out -> {});
        }

        Body seal(CollectionId collectionId, KeyWrap forOwner, KeyWrap forRecipients) {
            Envelope envelope = Envelope.of(collectionId, dataKey);
            long originalLength = envelope.sealedOriginalLength(size);
            byte[] frame = new DocumentUpload(
                            Envelope.idOf(dataKey).hex(),
                            forOwner.wrap(dataKey, envelope.context()),
                            forRecipients.wrap(dataKey, envelope.context()),
                            record.apply(envelope),
                            envelope.sealText(text),
                            tags,
                            originalLength)
                    .encode();
            return Body.binary(Frames.length(frame) + originalLength, out -> {
                Frames.write(out, frame);
                envelope.sealOriginal(size, original, out);
            });
        }
    }
}
