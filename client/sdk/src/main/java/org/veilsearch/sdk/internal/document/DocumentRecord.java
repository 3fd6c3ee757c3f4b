package org.veilsearch.sdk.internal.document;

import java.util.Collections;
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
 * @param storedFields those that are returned
 * @param keywords those that its author gave
 * @param tagged in an inbox, the terms for which it carries tags
 * @param notes whatever else its scheme needs to know of those
 */
public record DocumentRecord(
        Summary summary,
        Map<String, List<String>> fields,
        Map<String, List<String>> storedFields,
        List<String> keywords,
        List<String> tagged,
        byte[] notes) {
    /** A sender's record is read whole, so nothing but this bounds the memory that it takes. */
    static final int MAX_BYTES = 4 << 20;

    private static final Pattern FIELD_NAME = Pattern.compile("[a-z][a-z0-9_]{0,63}");

    /** What is left of a record that is lost, where a table still has its summary. */
    public static DocumentRecord of(Summary summary) {
        return new DocumentRecord(summary, Map.of(), Map.of(), List.of(), List.of(), new byte[0]);
    }

    static DocumentRecord read(DocumentId id, Decoder in) {
        in.require(in.remaining() <= MAX_BYTES, "it is too large");
        Summary summary = Summary.read(id, in);
        Map<String, List<String>> fields = readFields(in);
        boolean storedDiffer = in.flag();
        Map<String, List<String>> stored = storedDiffer ? readFields(in) : fields;
        in.require(!storedDiffer || !stored.equals(fields), "its fields are written twice");
        return new DocumentRecord(
                summary,
                fields,
                stored,
                in.list(Decoder::string),
                in.list(Limits.KEYWORDS, Decoder::string),
                in.bytes());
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

    /** Its size before it is sealed. */
    public int bytes() {
        Encoder out = new Encoder();
        writeTo(out);
        return out.size();
    }

    void writeTo(Encoder out) {
        writeFields(summary.writeTo(out), fields, storedFields, keywords)
                .list(tagged, Encoder::string)
                .bytes(notes);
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
