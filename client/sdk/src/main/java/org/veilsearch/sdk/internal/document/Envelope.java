package org.veilsearch.sdk.internal.document;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.SizeClass;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.internal.keys.KeyWrap;
import org.veilsearch.sdk.internal.seal.SealedChunks;
import org.veilsearch.sdk.internal.seal.SealedFormat;
import org.veilsearch.sdk.internal.spool.Spool;

/** Seals and opens the three parts of one document. Each is bound to the collection, the document and its role. */
record Envelope(String context, SecretBytes dataKey) {
    private static final SealedFormat RECORD = new SealedFormat(new Format("DREC", 2, "document's record"), 1024);
    /** Version 3 is version 2 followed by the {@link Seals}. */
    private static final SealedFormat BOUND_RECORD = new SealedFormat(new Format("DREC", 3, "document's record"), 1024);

    /** Its version is that of the record in it. */
    private static final SealedFormat REVISION =
            new SealedFormat(new Format("DREV", 2, "document's changed record"), 1024);

    private static final SealedFormat TEXT = new SealedFormat("DTXT", "document's text", 1024);
    private static final Format ORIGINAL = new Format("DORG", 1, "document's original");
    private static final int SMALLEST_ORIGINAL = 1024;

    /** A document's id follows from its key, so that nobody can put another document under it. */
    static DocumentId idOf(SecretBytes dataKey) {
        return new DocumentId(HexFormat.of().formatHex(Primitives.prf(dataKey, "document id"), 0, Ids.BYTES));
    }

    static Envelope of(CollectionId collectionId, SecretBytes dataKey) {
        return new Envelope(KeyWrap.context(collectionId, idOf(dataKey)), dataKey);
    }

    /** Fails unless the key is that of the document with this id. */
    static Envelope of(CollectionId collectionId, DocumentId id, SecretBytes dataKey) {
        if (!idOf(dataKey).equals(id)) {
            throw RECORD.format().damaged("its key is another document's");
        }
        return new Envelope(KeyWrap.context(collectionId, id), dataKey);
    }

    byte[] sealRecord(DocumentRecord record) {
        return RECORD.seal(dataKey, context, out -> out.raw(record.encode()));
    }

    byte[] sealRecord(DocumentRecord record, Seals seals) {
        return BOUND_RECORD.seal(dataKey, context, out -> seals.writeTo(out.raw(record.encode())));
    }

    BoundRecord openBoundRecord(DocumentId id, byte[] sealed) {
        return BOUND_RECORD.open(
                dataKey,
                context,
                sealed,
                in -> new BoundRecord(DocumentRecord.read(id, in), in.version() < 3 ? null : Seals.read(in)));
    }

    byte[] sealRevision(Revision revision) {
        return REVISION.seal(dataKey, context, revision::writeTo);
    }

    Revision openRevision(byte[] sealed, String text) {
        return REVISION.open(dataKey, context, sealed, in -> Revision.read(in, text));
    }

    byte[] sealText(String text) {
        return TEXT.seal(dataKey, context, out -> out.string(text));
    }

    String openText(byte[] sealed) {
        return TEXT.open(dataKey, context, sealed, Decoder::string);
    }

    String openText(byte[] sealed, @Nullable Seals seals) {
        if (seals != null
                && !MessageDigest.isEqual(seals.text(), Primitives.sha256().digest(sealed))) {
            throw TEXT.format().damaged("it is not the one that came with its record");
        }
        return openText(sealed);
    }

    /** Reads a whole sealed original, and closes it. It gives the same bytes again only if they have the hash in the seals. */
    InputStream checkedFirst(InputStream sealed, long size, Seals seals) throws IOException {
        MessageDigest digest = Primitives.sha256();
        Spool spool;
        long length = sealedOriginalLength(size);
        try (InputStream hashed = new DigestInputStream(sealed, digest)) {
            spool = Spool.orExplained(() -> new Spool(length, out -> {
                byte[] buffer = new byte[SealedChunks.CHUNK_BYTES];
                // An answer that goes on past its length is cut off there, and has another hash.
                for (long left = length + 1, count;
                        left > 0 && (count = hashed.read(buffer, 0, (int) Math.min(left, buffer.length))) >= 0;
                        left -= count) {
                    out.write(buffer, 0, (int) count);
                }
            }));
        }
        if (!MessageDigest.isEqual(seals.original(), digest.digest())) {
            spool.close();
            throw ORIGINAL.damaged("it is not the one that came with its record");
        }
        return new FilterInputStream(spool.open()) {
            @Override
            public void close() throws IOException {
                spool.close();
            }
        };
    }

    long sealedOriginalLength(long size) {
        return Format.HEADER_BYTES + chunks().sealedBytes(SizeClass.of(size, SMALLEST_ORIGINAL));
    }

    /** The content must write exactly the size. The target stays open. */
    void sealOriginal(long size, DurableFiles.Content content, OutputStream target) throws IOException {
        target.write(ORIGINAL.header());
        OutputStream sealing = chunks().sealingTo(target);
        content.writeTo(sealing);
        long padding = SizeClass.of(size, SMALLEST_ORIGINAL) - size;
        byte[] zeros = new byte[(int) Math.min(padding, SealedChunks.CHUNK_BYTES)];
        for (; padding > 0; padding -= zeros.length) {
            sealing.write(zeros, 0, (int) Math.min(padding, zeros.length));
        }
        sealing.close();
    }

    /** The original, of which only authenticated bytes come out. Its last bytes come only once its SHA-256 has been checked, and it ends only once its padding has. */
    InputStream openOriginal(long size, Predicate<byte[]> isItsDigest, InputStream sealed) throws IOException {
        InputStream plain = chunks().opening(sealed);
        return new InputStream() {
            private final MessageDigest digest = Primitives.sha256();
            private boolean started;
            private long position;

            @Override
            public int read() {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
            }

            @Override
            public int read(byte[] target, int offset, int length) {
                try {
                    if (!started) {
                        started = ORIGINAL.decode(sealed.readNBytes(Format.HEADER_BYTES), in -> true);
                    }
                    int count =
                            position < size ? plain.read(target, offset, (int) Math.min(length, size - position)) : -1;
                    position += count >= 0 ? count : skipPadding(plain);
                    digest.update(target, offset, Math.max(0, count));
                    if (count > 0 && position == size && !isItsDigest.test(digest.digest())) {
                        throw ORIGINAL.damaged("it is not the one that was stored");
                    }
                    if (count < 0 && position != SizeClass.of(size, SMALLEST_ORIGINAL)) {
                        throw ORIGINAL.damaged("it has another size than its record says");
                    }
                    return count;
                } catch (IOException e) {
                    throw ORIGINAL.damaged("it was altered or cut short");
                }
            }

            @Override
            public void close() throws IOException {
                sealed.close();
            }
        };
    }

    private static long skipPadding(InputStream plain) throws IOException {
        long length = 0;
        for (byte[] some = plain.readNBytes(SealedChunks.CHUNK_BYTES);
                some.length > 0;
                some = plain.readNBytes(SealedChunks.CHUNK_BYTES)) {
            length += some.length;
            if (!SizeClass.isPadding(some, 0, some.length)) {
                throw ORIGINAL.damaged("its padding is wrong");
            }
        }
        return length;
    }

    private SealedChunks chunks() {
        return new SealedChunks(
                Primitives.deriveKey(dataKey, "original"),
                new Encoder().raw(ORIGINAL.label()).string(context).finish());
    }

    record BoundRecord(DocumentRecord record, @Nullable Seals seals) {}
}
