package org.veilsearch.sdk.internal.document;

import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.sdk.internal.text.Metadata;

/**
 * All that describes a document.
 *
 * @param fields those that are searched
 * @param keywords those that its author gave
 * @param tagged in an inbox, the terms for which it carries tags
 * @param notes whatever else its scheme needs to know of those
 * @param originalHash the start of the original's SHA-256; empty in a record of version 1
 */
public record DocumentRecord(
        Summary summary,
        Map<String, List<String>> fields,
        List<String> keywords,
        List<String> tagged,
        byte[] notes,
        String originalHash) {
    /** A sender's record is read whole, so nothing but this bounds the memory that it takes. */
    static final int MAX_BYTES = 4 << 20;

    private static final Pattern FIELD_NAME = Pattern.compile("[a-z][a-z0-9_]{0,63}");

    /** What is left of a record that is lost, where a table still has its summary. */
    public static DocumentRecord of(Summary summary) {
        return new DocumentRecord(summary, Map.of(), List.of(), List.of(), new byte[0], "");
    }

    static DocumentRecord read(DocumentId id, Decoder in) {
        in.require(in.remaining() <= MAX_BYTES, "it is too large");
        Summary summary = Summary.readHead(id, in);
        Map<String, List<String>> fields = readFields(in);
        boolean storedDiffer = in.flag();
        Map<String, List<String>> stored = storedDiffer ? readFields(in) : fields;
        in.require(!storedDiffer || !stored.equals(fields), "its fields are written twice");
        List<String> keywords = in.list(Decoder::string);
        List<String> tagged = in.list(Limits.KEYWORDS, Decoder::string);
        byte[] notes = in.bytes();
        boolean first = in.version() == 1;
        return new DocumentRecord(
                summary.with(stored, first ? History.NONE : History.read(in)),
                fields,
                keywords,
                tagged,
                notes,
                first ? "" : Pin.readHash(in));
    }

    public static Map<String, List<String>> readFields(Decoder in) {
        NavigableMap<String, List<String>> fields = new TreeMap<>();
        for (int left = in.count(1); left > 0; left--) {
            String name = in.string();
            in.require(fields.ceilingKey(name) == null, "its fields are out of order");
            fields.put(name, in.list(Decoder::string));
        }
        in.require(fields.keySet().stream().allMatch(FIELD_NAME.asMatchPredicate()), "a field has no proper name");
        return Collections.unmodifiableMap(fields);
    }

    public DocumentRecord with(Tags tags) {
        return new DocumentRecord(summary, fields, keywords, tags.terms(), tags.notes(), originalHash);
    }

    /** Whether a reader would take it, with {@link Seals} after it. */
    public boolean fitsWithSeals() {
        return encode().length + Seals.BYTES <= MAX_BYTES;
    }

    /** Its bytes before they are sealed. A {@link Pin} has their hash, so they must stay the same in every release. */
    public byte[] encode() {
        Encoder out = writeFields(summary.writeHead(new Encoder()), fields, summary.fields(), keywords)
                .list(tagged, Encoder::string)
                .bytes(notes);
        return summary.history()
                .writeTo(out)
                .flag(!originalHash.isEmpty())
                .raw(HexFormat.of().parseHex(originalHash))
                .finish();
    }

    /** The stored fields are written only if they differ from the searchable ones. */
    static Encoder writeFields(
            Encoder out, Map<String, List<String>> fields, Map<String, List<String>> stored, List<String> keywords) {
        writeFields(out, fields).flag(!stored.equals(fields));
        return (stored.equals(fields) ? out : writeFields(out, stored)).list(keywords, Encoder::string);
    }

    public static Encoder writeFields(Encoder out, Map<String, List<String>> fields) {
        return out.list(
                fields.entrySet(),
                (each, field) -> each.string(field.getKey()).list(field.getValue(), Encoder::string));
    }

    @Override
    public String toString() {
        return "DocumentRecord[" + summary.id() + "]";
    }

    public Metadata metadata() {
        return new Metadata(summary.name(), summary.title(), summary.date(), fields, keywords);
    }
}
