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
import org.veilsearch.protocol.internal.CollectionId;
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
                epochs.write(epoch -> {
                    api.addDocuments(tagged.size(), epoch.id().number(), lease, sealAll(tagged, epoch));
                    return true;
                });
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

    private Body sealAll(Map<Incoming, Tags> documents, Epoch epoch) {
        KeyWrap forOwner = ownersWrap.apply(epoch);
        KeyWrap forRecipients = CapsuleWrap.to(epoch);
        List<Body> sealed = documents.entrySet().stream()
                .map(each -> seal(each.getKey(), each.getValue(), epoch.collectionId(), forOwner, forRecipients))
                .toList();
        return Body.binary(sealed.stream().mapToLong(Body::length).sum(), out -> {
            OutputStream buffered = new BufferedOutputStream(out, 1 << 16);
            for (Body each : sealed) {
                each.content().writeTo(buffered);
            }
            buffered.flush();
        });
    }

    private static Body seal(
            Incoming document, Tags tags, CollectionId collectionId, KeyWrap forOwner, KeyWrap forRecipients) {
        SecretBytes dataKey = document.dataKey();
        Envelope envelope = Envelope.of(collectionId, dataKey);
        long originalLength = envelope.sealedOriginalLength(document.summary().size());
        byte[] frame = new DocumentUpload(
                        document.summary().id(),
                        forOwner.wrap(dataKey, envelope.context()),
                        forRecipients.wrap(dataKey, envelope.context()),
                        envelope.sealRecord(document.record(tags)),
                        envelope.sealText(document.document().text()),
                        tags.encrypted(),
                        originalLength)
                .encode();
        return Body.binary(Frames.length(frame) + originalLength, out -> {
            Frames.write(out, frame);
            envelope.sealOriginal(document.summary().size(), document::writeOriginal, out);
        });
    }
}
