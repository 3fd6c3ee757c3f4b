package org.veilsearch.sdk.internal.document;

import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.lucene.util.IOUtils;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.sdk.internal.http.Body;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Origin;
import org.veilsearch.sdk.internal.spool.Spool;

/**
 * What one row of the service holds, before it is sealed.
 *
 * @param record seals the row's record, with the seals if there are any
 * @param copied the stamp of the document that it is a copy of
 */
record UploadRow(
        SecretBytes dataKey,
        BiFunction<Envelope, Optional<Seals>, byte[]> record,
        String text,
        Tags tags,
        long size,
        DurableFiles.Content original,
        Optional<Summary.Stamp> copied) {
    static UploadRow of(Incoming document, Tags tags) {
        DocumentRecord record = document.offer().record().with(tags);
        return new UploadRow(
                document.dataKey(),
                (envelope, seals) ->
                        seals.isPresent() ? envelope.sealRecord(record, seals.get()) : envelope.sealRecord(record),
                document.document().text(),
                tags,
                document.summary().size(),
                document::writeOriginal,
                Optional.ofNullable(document.summary().stamp()));
    }

    static UploadRow of(Revision revision) {
        return new UploadRow(
                SecretBytes.random(Primitives.KEY_BYTES),
                (envelope, seals) -> envelope.sealRevision(revision),
                revision.hasText() ? revision.text() : "",
                Tags.NONE,
                0,
                out -> {},
                Optional.empty());
    }

    /** Seals the rows of one upload. Close it once that is over. */
    static final class Sealer implements AutoCloseable {
        private final CollectionId collectionId;
        private final DocumentWrap forOwner;
        private final DocumentWrap forRecipients;
        private final boolean bindsParts;
        private final List<Spool> spools = new ArrayList<>();

        Sealer(Epoch epoch, Wrapping wrapping) {
            this.collectionId = epoch.collectionId();
            this.forOwner = wrapping.forOwner().apply(epoch);
            this.forRecipients = wrapping.forRecipients().apply(epoch);
            this.bindsParts = wrapping.bindsParts();
        }

        Body seal(UploadRow row, Origin origin) {
            Envelope envelope = Envelope.of(collectionId, row.dataKey);
            long originalLength = envelope.sealedOriginalLength(row.size);
            byte[] text = envelope.sealText(row.text);
            DurableFiles.Content streamed = out -> envelope.sealOriginal(row.size, row.original, out);
            MessageDigest digest = Primitives.sha256();
            DurableFiles.Content original = bindsParts ? sealedAhead(originalLength, streamed, digest) : streamed;
            byte[] record = row.record.apply(
                    envelope,
                    bindsParts
                            ? Optional.of(new Seals(Primitives.sha256().digest(text), digest.digest()))
                            : Optional.empty());
            DocumentWrap.Subject subject = new DocumentWrap.Subject(
                    row.dataKey,
                    envelope.context(),
                    record,
                    row.tags.terms(),
                    row.copied.map(Summary.Stamp::origin).orElse(origin));
            byte[] frame = new DocumentUpload(
                            Envelope.idOf(row.dataKey).hex(),
                            forOwner.wrap(subject),
                            forRecipients.wrap(subject),
                            record,
                            text,
                            row.tags.encrypted(),
                            originalLength)
                    .encode();
            return Body.binary(Frames.length(frame) + originalLength, out -> {
                Frames.write(out, frame);
                original.writeTo(out);
            });
        }

        @Override
        public void close() {
            IOUtils.closeWhileHandlingException(spools);
        }

        /** The record holds the sealed original's hash, and is sent before it. */
        private DurableFiles.Content sealedAhead(long length, DurableFiles.Content sealing, MessageDigest digest) {
            Spool spool = Spool.orExplained(
                    () -> new Spool(length, out -> sealing.writeTo(new DigestOutputStream(out, digest))));
            spools.add(spool);
            return out -> spool.open().transferTo(out);
        }
    }
}
