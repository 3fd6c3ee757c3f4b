package org.veilsearch.sdk.internal.document;

import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.DocumentInfo;

/**
 * What lists and hits show of a document, and how an add knows it again.
 *
 * @param problem why its text is missing or incomplete, or empty
 * @param identity a keyed hash of its source or, if it is known by content, its original; otherwise random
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
        @Nullable Stamp stamp)
        implements DocumentInfo {
    /** Tables hold each name and title, and searches load them all. */
    static final int MAX_LINE_CHARS = 4096;

    public static Summary read(DocumentId id, Decoder in) {
        return new Summary(
                id,
                line(in),
                line(in),
                Instant.ofEpochSecond(in.i64(Instant.MIN.getEpochSecond(), Instant.MAX.getEpochSecond())),
                in.i64(0, Long.MAX_VALUE / 2),
                line(in),
                Ids.read(in),
                new Fingerprint(Ids.read(in), Ids.read(in)),
                null);
    }

    /** Writes all but the id and the stamp. */
    public Encoder writeTo(Encoder out) {
        out.string(name).string(title).i64(date.getEpochSecond()).i64(size).string(problem);
        Stream.of(identity, fingerprint.original(), fingerprint.reading()).forEach(hash -> Ids.write(out, hash));
        return out;
    }

    /** Whether storing this in place of the other would gain nothing, or would only lose text that was once read
     * from the same original. Documents without an original have none to share.
     */
    public boolean addsNothingTo(Summary stored) {
        return fingerprint.equals(stored.fingerprint)
                || (size > 0
                        && fingerprint.original().equals(stored.fingerprint.original())
                        && !problem.isEmpty()
                        && stored.problem.isEmpty());
    }

    /** A copy whose fingerprint matches no other, so that adding the document again replaces it. */
    public Summary unlikeAny() {
        return new Summary(documentId, name, title, date, size, problem, identity, Fingerprint.unique(), stamp);
    }

    public Summary withProblem(String given) {
        return new Summary(documentId, name, title, date, size, given, identity, fingerprint, stamp);
    }

    public Summary stamped(Stamp given) {
        return new Summary(documentId, name, title, date, size, problem, identity, fingerprint, given);
    }

    @Override
    public String id() {
        return documentId.hex();
    }

    @Override
    public Optional<String> textProblem() {
        return problem.isEmpty() ? Optional.empty() : Optional.of(problem);
    }

    @Override
    public Optional<Instant> arrivedAt() {
        return Optional.ofNullable(stamp).map(Stamp::arrivedAt);
    }

    @Override
    public Optional<String> invitation() {
        return Optional.ofNullable(stamp).map(Stamp::invitation).filter(label -> !label.isEmpty());
    }

    /** Users log hits, and a name is plaintext. */
    @Override
    public String toString() {
        return "Document[" + documentId + "]";
    }

    private static String line(Decoder in) {
        String line = in.string();
        in.require(line.length() <= MAX_LINE_CHARS, "a name or title is too long");
        return line;
    }

    /** What the service says of a document's arrival. */
    public record Stamp(Instant arrivedAt, String invitation) {}
}
