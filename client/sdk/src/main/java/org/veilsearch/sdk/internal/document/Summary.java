package org.veilsearch.sdk.internal.document;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.SentBy;
import org.veilsearch.sdk.internal.keys.Origin;

/**
 * What lists and hits show of a document, and how an add knows it again.
 *
 * @param problem why its text is missing or incomplete, or empty
 * @param identity a keyed hash of its source or, if it is known by content, its original; otherwise random
 * @param fields those that are returned
 */
public record Summary(
        DocumentId documentId,
        String name,
        String title,
        Instant date,
        long size,
        String problem,
        String identity,
        Fingerprint fingerprint,
        Map<String, List<String>> fields,
        History history,
        @Nullable Stamp stamp) {
    /** The problem that indexing gives a text which was read whole. */
    public static final String TOO_MANY_WORDS = "it has over 500,000 different words, so only its start is indexed";

    /** Tables hold each name and title, and searches load them all. */
    static final int MAX_LINE_CHARS = 4096;

    /** Reads what {@link #writeHead} wrote, which is all that the first formats have. */
    public static Summary readHead(DocumentId id, Decoder in) {
        return new Summary(
                id,
                line(in),
                line(in),
                Instant.ofEpochSecond(in.i64(Instant.MIN.getEpochSecond(), Instant.MAX.getEpochSecond())),
                in.i64(0, Long.MAX_VALUE / 2),
                line(in),
                Ids.read(in),
                new Fingerprint(Ids.read(in), Ids.read(in)),
                Map.of(),
                History.NONE,
                null);
    }

    public static Summary read(DocumentId id, Decoder in) {
        return readHead(id, in).with(DocumentRecord.readFields(in), History.read(in));
    }

    public Encoder writeHead(Encoder out) {
        out.string(name).string(title).i64(date.getEpochSecond()).i64(size).string(problem);
        Stream.of(identity, fingerprint.original(), fingerprint.reading()).forEach(hash -> Ids.write(out, hash));
        return out;
    }

    /** Writes all but the id and the stamp. */
    public Encoder writeTo(Encoder out) {
        return history.writeTo(DocumentRecord.writeFields(writeHead(out), fields));
    }

    public Summary with(Map<String, List<String>> given, History noted) {
        return new Summary(documentId, name, title, date, size, problem, identity, fingerprint, given, noted, stamp);
    }

    /** A copy whose fingerprint matches no other, so that adding the document again replaces it. */
    public Summary unlikeAny() {
        return new Summary(
                documentId, name, title, date, size, problem, identity, Fingerprint.unique(), fields, history, stamp);
    }

    public Summary withProblem(String given) {
        return new Summary(documentId, name, title, date, size, given, identity, fingerprint, fields, history, stamp);
    }

    public Summary withStamp(Stamp given) {
        return new Summary(documentId, name, title, date, size, problem, identity, fingerprint, fields, history, given);
    }

    /** A copy that no add takes for a document of its own. */
    public Summary unrecognised() {
        return new Summary(
                documentId,
                name,
                title,
                date,
                size,
                problem,
                Ids.random(),
                Fingerprint.unique(),
                fields,
                History.NONE,
                stamp);
    }

    public String id() {
        return documentId.hex();
    }

    public Optional<String> textProblem() {
        return problem.isEmpty() ? Optional.empty() : Optional.of(problem);
    }

    public boolean isKnownByContent() {
        return identity.equals(fingerprint.original());
    }

    /** A name is plaintext, and must reach no log. */
    @Override
    public String toString() {
        return "Document[" + documentId + "]";
    }

    private static String line(Decoder in) {
        String line = in.string();
        in.require(line.length() <= MAX_LINE_CHARS, "a name or title is too long");
        return line;
    }

    /**
     * When and from whom a document arrived.
     *
     * @param arrivedAt as the service says
     * @param invitation the name that the origin proves, or else the label that the service gives
     */
    public record Stamp(Instant arrivedAt, String invitation, Origin origin) {
        public static Stamp of(Instant arrivedAt, String claimedLabel, Origin origin) {
            Origin.Sender sender = origin.sender();
            return new Stamp(arrivedAt, sender.kind() == SentBy.UNPROVEN ? claimedLabel : sender.name(), origin);
        }

        public SentBy sentBy() {
            return origin.sender().kind();
        }
    }
}
