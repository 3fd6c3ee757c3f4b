package org.veilsearch.sdk.internal.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Metadata;

/**
 * A document on its way in, whose original has been measured and hashed.
 *
 * @param held a small original; a large one is read again
 * @param digest the original's SHA-256, by which a second reading is checked
 */
public record Incoming(
        Document document,
        SecretBytes dataKey,
        Offer offer,
        byte @Nullable [] held,
        byte[] digest,
        long bytesInMemory) {
    private static final int HELD_BYTES = 1 << 20;
    private static final int MAX_TEXT_BYTES = 40 << 20;
    private static final int MAX_DESCRIPTION_BYTES = DocumentRecord.MAX_BYTES / 2;

    private static final int MAX_SOURCE_CHARS = 1 << 16;
    private static final int MAX_LINE_CHARS = Summary.MAX_LINE_CHARS;

    public static Incoming read(Document document, Circumstances add) {
        if (document.name().length() > MAX_LINE_CHARS) {
            throw new NotStored("its name has over " + MAX_LINE_CHARS + " characters; shorten it");
        }
        if (document.source().orElse("").length() > MAX_SOURCE_CHARS) {
            throw new NotStored("its source has over " + MAX_SOURCE_CHARS + " characters; shorten it");
        }
        requireWholeCharacters(document.fields(), document.keywords());
        byte[] text = document.text().getBytes(UTF_8);
        byte[] description = Identities.describe(document, document.keywords());
        if (text.length > MAX_TEXT_BYTES || description.length > MAX_DESCRIPTION_BYTES) {
            throw new NotStored("its text has over %s MiB, or its title and fields over %s MiB; shorten them"
                    .formatted(MAX_TEXT_BYTES >> 20, MAX_DESCRIPTION_BYTES >> 20));
        }
        Measured original = reading(() -> measure(document));
        byte[] digest = original.digest;
        Identities.Recognition known = add.identities == null
                ? Identities.Recognition.none()
                : add.identities.recognise(document, digest, description, text, add.request);
        SecretBytes dataKey = SecretBytes.random(Primitives.KEY_BYTES);
        Summary summary = new Summary(
                Envelope.idOf(dataKey),
                document.name(),
                cut(document.title()),
                document.date(),
                original.size,
                cut(document.textProblem().orElse("")),
                known.identity(),
                known.fingerprint(),
                document.storedFields(),
                add.identities == null
                        ? History.NONE
                        : new History(1, add.readAt, known.label(), known.sealedSource(), List.of()),
                null);
        DocumentRecord record = new DocumentRecord(
                summary, document.fields(), document.keywords(), List.of(), new byte[0], Pin.shortened(digest));
        if (!add.tags.isEmpty()) {
            RecordDraft tagged = new RecordDraft(record);
            add.tags.forEach(tagged::addToField);
            record = tagged.build();
        }
        Offer offer = new Offer(record, known.knownBy(), document.isDated(), add.tags);
        byte[] held = original.size > HELD_BYTES ? null : original.start;
        long bytes = (held == null ? 0 : held.length) + 2L * (document.text().length() + description.length);
        return new Incoming(document, dataKey, offer, held, digest, bytes);
    }

    /** See {@link Offer#inheriting}. */
    public Incoming inheriting(Summary replaced) {
        return new Incoming(document, dataKey, offer.inheriting(replaced), held, digest, bytesInMemory);
    }

    public Summary summary() {
        return offer.summary();
    }

    public Metadata metadata() {
        return offer.record().metadata();
    }

    public boolean isLarge() {
        return held == null;
    }

    /** Writes the original. Any {@link IOException} is the target's. */
    void writeOriginal(OutputStream target) throws IOException {
        if (held != null) {
            target.write(held);
            return;
        }
        MessageDigest hash = Primitives.sha256();
        byte[] buffer = new byte[1 << 16];
        long left = summary().size();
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

    private static Measured measure(Document document) throws IOException {
        MessageDigest hash = Primitives.sha256();
        try (InputStream in = new DigestInputStream(document.original().open(), hash)) {
            byte[] start = in.readNBytes(HELD_BYTES + 1);
            long rest = start.length > HELD_BYTES ? in.transferTo(OutputStream.nullOutputStream()) : 0;
            return new Measured(start, start.length + rest, hash.digest());
        }
    }

    private static <T> T reading(IOSupplier<T> reading) {
        try {
            return reading.get();
        } catch (IOException e) {
            throw new NotStored("it cannot be read (" + DurableFiles.reason(e) + "); check it and add it again");
        } catch (DamagedDataException | NewerFormatException e) {
            throw new NotStored(requireNonNull(e.getMessage()));
        }
    }

    /** Half a surrogate pair is sealed as a question mark, so a reindex would give the document another tenant's value. */
    static void requireWholeCharacters(Map<String, List<String>> fields, List<String> keywords) {
        List<String> exact = new ArrayList<>(keywords);
        fields.forEach((field, values) -> exact.addAll(Fields.holdsMailboxes(field) ? List.of() : values));
        if (!exact.stream().allMatch(value -> UnicodeUtil.validUTF16String(value))) {
            throw new NotStored(
                    "a field or keyword has half of a character, as when a value is cut inside an emoji; correct it");
        }
    }

    static String cut(String line) {
        if (line.length() <= MAX_LINE_CHARS) {
            return line;
        }
        return line.substring(0, MAX_LINE_CHARS - (Character.isHighSurrogate(line.charAt(MAX_LINE_CHARS - 1)) ? 1 : 0));
    }

    /**
     * What an add knows of a document beside the document itself.
     *
     * @param identities absent for a sender
     * @param request names this document of an add that may be repeated, or is empty
     * @param readAt see {@link History#readAt}
     */
    public record Circumstances(
            @Nullable Identities identities, Map<String, List<String>> tags, String request, long readAt) {}

    private record Measured(byte[] start, long size, byte[] digest) {}
}
