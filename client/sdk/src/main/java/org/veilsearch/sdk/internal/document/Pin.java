package org.veilsearch.sdk.internal.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;

/**
 * Which record of a document is current, and hashes of that and of its text. A segment's table holds it, so the signed
 * manifest covers it. Without it, a former recipient who knows a document's key could rewrite the document with the
 * service's help. The record in turn has the original's hash.
 *
 * @param revision the row that has the record, if the document was updated
 * @param recordHash empty where nothing is pinned, as is the text's
 */
public record Pin(DocumentId id, @Nullable DocumentId revision, String recordHash, String textHash) {
    /** Takes the document as the service has it. */
    public static Pin loose(DocumentId id) {
        return new Pin(id, null, "", "");
    }

    /** Takes the service's word for which record is current. */
    public static Pin loose(Messages.ListedDocument listed) {
        return new Pin(new DocumentId(listed.id()), revisionOf(listed.revision()), "", "");
    }

    public static Pin of(DocumentRecord record, String text, @Nullable DocumentId revision) {
        return new Pin(record.summary().documentId(), revision, hash(record.encode()), hash(text.getBytes(UTF_8)));
    }

    public static Pin read(DocumentId id, Decoder in) {
        return new Pin(id, revisionOf(readHash(in)), readHash(in), readHash(in));
    }

    /** Writes all but the id. */
    public Encoder writeTo(Encoder out) {
        for (String part : List.of(revision == null ? "" : revision.hex(), recordHash, textHash)) {
            out.flag(!part.isEmpty()).raw(HexFormat.of().parseHex(part));
        }
        return out;
    }

    boolean holds(DocumentRecord record, @Nullable String text) {
        return (recordHash.isEmpty() || recordHash.equals(hash(record.encode())))
                && (textHash.isEmpty() || text == null || textHash.equals(hash(text.getBytes(UTF_8))));
    }

    /** Half a SHA-256 is enough, since a forger needs a second preimage. */
    static String shortened(byte[] digest) {
        return HexFormat.of().formatHex(digest, 0, Ids.BYTES);
    }

    static String readHash(Decoder in) {
        return in.flag() ? Ids.read(in) : "";
    }

    private static String hash(byte[] bytes) {
        return shortened(Primitives.sha256().digest(bytes));
    }

    private static @Nullable DocumentId revisionOf(String hex) {
        return hex.isEmpty() ? null : new DocumentId(hex);
    }
}
