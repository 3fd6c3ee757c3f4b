package org.veilsearch.sdk.internal.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.internal.text.Metadata;

/** A document on its way in, whose original has been measured and hashed. A small original is held; a large one is read again. */
public final class Incoming {
    private static final int HELD_BYTES = 1 << 20;
    private static final int MAX_TEXT_BYTES = 40 << 20;
    private static final int MAX_DESCRIPTION_BYTES = DocumentRecord.MAX_BYTES / 2;

    private static final int MAX_LINE_CHARS = Summary.MAX_LINE_CHARS;

    private final Document document;
    private final SecretBytes dataKey;
    private final Summary summary;
    private final byte @Nullable [] held;
    private final byte[] digest;

    private Incoming(Document document, SecretBytes dataKey, Summary summary, byte @Nullable [] held, byte[] digest) {
        this.dataKey = dataKey;
        this.document = document;
        this.summary = summary;
        this.held = held;
        this.digest = digest;
    }

    /** Without an identity key, as for a sender, the document is known by nothing. */
    public static Incoming read(Document document, @Nullable SecretBytes identityKey) {
        if (document.name().length() > MAX_LINE_CHARS) {
            throw new NotStored("its name has over " + MAX_LINE_CHARS + " characters; shorten it");
        }
        byte[] text = document.text().getBytes(UTF_8);
        byte[] description = DocumentRecord.writeFields(
                        new Encoder().string(document.title()),
                        document.fields(),
                        document.storedFields(),
                        document.keywords())
                .finish();
        if (text.length > MAX_TEXT_BYTES || description.length > MAX_DESCRIPTION_BYTES) {
            throw new NotStored("its text has over %s MiB, or its title and fields over %s MiB; shorten them"
                    .formatted(MAX_TEXT_BYTES >> 20, MAX_DESCRIPTION_BYTES >> 20));
        }
        MessageDigest hash = Primitives.sha256();
        byte[] start;
        long size;
        try (InputStream in = new DigestInputStream(document.original().open(), hash)) {
            start = in.readNBytes(HELD_BYTES + 1);
            size = start.length > HELD_BYTES
                    ? start.length + in.transferTo(OutputStream.nullOutputStream())
                    : start.length;
        } catch (IOException e) {
            throw unreadable(e);
        } catch (DamagedDataException | NewerFormatException e) {
            throw new NotStored(requireNonNull(e.getMessage()));
        }
        byte[] digest = hash.digest();
        String identity = Ids.random();
        Fingerprint fingerprint = Fingerprint.unique();
        if (identityKey != null) {
            fingerprint = new Fingerprint(
                    keyedHash(identityKey, "original", digest), keyedHash(identityKey, "reading", description, text));
            byte[] source = document.source().orElse("").getBytes(UTF_8);
            if (document.isKnownByContent()) {
                // A source's documents can share an original and differ in the rest. Mail differs only in how it was
                // parsed.
                identity = keyedHash(
                        identityKey,
                        "content",
                        source,
                        digest,
                        source.length == 0 ? source : Ids.toBytes(fingerprint.reading()));
                fingerprint = new Fingerprint(identity, identity);
            } else if (document.source().isPresent()) {
                identity = keyedHash(identityKey, "source", source);
            }
        }
        SecretBytes dataKey = SecretBytes.random(Primitives.KEY_BYTES);
        Summary summary = new Summary(
                Envelope.idOf(dataKey),
                document.name(),
                cut(document.title()),
                document.date(),
                size,
                cut(document.textProblem().orElse("")),
                identity,
                fingerprint,
                null);
        return new Incoming(document, dataKey, summary, size > HELD_BYTES ? null : start, digest);
    }

    public Document document() {
        return document;
    }

    public Summary summary() {
        return summary;
    }

    public DocumentRecord record(Tags tags) {
        return new DocumentRecord(
                summary, document.fields(), document.storedFields(), document.keywords(), tags.terms(), tags.notes());
    }

    public Metadata metadata() {
        return record(Tags.NONE).metadata();
    }

    SecretBytes dataKey() {
        return dataKey;
    }

    public boolean isLarge() {
        return held == null;
    }

    public long bytesInMemory() {
        return (held == null ? 0 : held.length) + 2L * document.text().length();
    }

    /** Any {@link IOException} is the target's. */
    void writeOriginal(OutputStream target) throws IOException {
        if (held != null) {
            target.write(held);
            return;
        }
        MessageDigest hash = Primitives.sha256();
        byte[] buffer = new byte[1 << 16];
        long left = summary.size();
        try (InputStream in = reading(document.original()::open)) {
            for (int count; (count = reading(() -> in.read(buffer))) >= 0 && (left -= count) >= 0; ) {
                hash.update(buffer, 0, count);
                target.write(buffer, 0, count);
            }
        }
        if (left != 0 || !MessageDigest.isEqual(digest, hash.digest())) {
            throw new NotStored("it changed while it was being stored; add it again");
        }
    }

    private static <T> T reading(Reading<T> reading) {
        try {
            return reading.run();
        } catch (IOException e) {
            throw unreadable(e);
        } catch (DamagedDataException | NewerFormatException e) {
            throw new NotStored(requireNonNull(e.getMessage()));
        }
    }

    private static NotStored unreadable(IOException cause) {
        return new NotStored("it cannot be read (" + DurableFiles.reason(cause) + "); check it and add it again");
    }

    private static String keyedHash(SecretBytes key, String purpose, byte[]... fields) {
        return HexFormat.of().formatHex(Primitives.prf(key, purpose, fields), 0, Ids.BYTES);
    }

    private static String cut(String line) {
        if (line.length() <= MAX_LINE_CHARS) {
            return line;
        }
        return line.substring(
                0, Character.isHighSurrogate(line.charAt(MAX_LINE_CHARS - 1)) ? MAX_LINE_CHARS - 1 : MAX_LINE_CHARS);
    }

    private interface Reading<T> {
        T run() throws IOException;
    }
}
