package org.veilsearch.sdk.internal.document;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A copy of a document's record that is being changed. It is for one thread. */
public final class RecordDraft {
    private final DocumentRecord from;
    private final Map<String, List<String>> searchable;
    private final Map<String, List<String>> stored;
    private final Set<String> tags;
    private List<String> keywords;
    private String name;
    private String title;
    private Instant date;
    private String problem;
    private String identity;
    private Fingerprint fingerprint;
    private History added;
    private @Nullable String text;

    public RecordDraft(DocumentRecord from) {
        Summary summary = from.summary();
        this.from = from;
        searchable = new TreeMap<>(from.fields());
        stored = new TreeMap<>(summary.fields());
        tags = new TreeSet<>(summary.history().tags());
        keywords = from.keywords();
        name = summary.name();
        title = summary.title();
        date = summary.date();
        problem = summary.problem();
        identity = summary.identity();
        fingerprint = summary.fingerprint();
        added = summary.history();
    }

    public void setTitle(String given) {
        title = Incoming.cut(given);
    }

    public void setDate(Instant given) {
        date = given.truncatedTo(ChronoUnit.SECONDS);
    }

    /** No values take the field away. A field that is only searchable, or only stored, stays so. */
    public void setField(String field, List<String> values) {
        List<Map<String, List<String>>> uses = usesOf(field);
        uses.forEach(use -> use.compute(field, (unused, old) -> values.isEmpty() ? null : values));
        noteTag(field, uses.size() > 1 && !values.isEmpty());
    }

    /** Adds the values that the field lacks. */
    public void addToField(String field, List<String> values) {
        List<Map<String, List<String>>> uses = usesOf(field);
        uses.forEach(use -> use.merge(field, values, RecordDraft::union));
        noteTag(field, uses.size() > 1);
    }

    /** Adds the other record's values and keywords to its own. */
    public void addDescription(DocumentRecord other) {
        addFieldsOf(other);
        addKeywords(other);
    }

    void addKeywords(DocumentRecord other) {
        keywords = union(keywords, other.keywords());
    }

    /** Takes the other record's fields and keywords in place of its own, but for the tags that the other lacks. */
    public void takeDescription(DocumentRecord other) {
        tags.removeIf(field -> other.fields().containsKey(field)
                && !other.summary().history().tags().contains(field));
        searchable.keySet().retainAll(tags);
        stored.keySet().retainAll(tags);
        keywords = other.keywords();
        addFieldsOf(other);
    }

    /** Takes what another reading of the same original found. */
    public void takeReading(Summary other, String itsText) {
        title = other.title();
        problem = other.problem();
        fingerprint = other.fingerprint();
        text = itsText;
    }

    public void setText(String given, String itsProblem) {
        text = given;
        problem = itsProblem;
    }

    /** Takes those of the other record's fields that it lacks altogether. */
    public void addMissingFields(DocumentRecord other) {
        other.summary().fields().forEach((field, values) -> {
            if (!searchable.containsKey(field) && !stored.containsKey(field)) {
                searchable.put(field, values);
                stored.put(field, values);
            }
        });
    }

    public void takeName(Summary other) {
        name = other.name();
    }

    /** From now on, it is known as the other is, and counts as read when the other was. */
    public void takeOrigin(Summary other) {
        identity = other.identity();
        added = other.history();
    }

    /** The record as it was before any change. */
    public DocumentRecord before() {
        return from;
    }

    /** Its new text, if it has been read again. */
    public Optional<String> text() {
        return Optional.ofNullable(text);
    }

    /** The changed record, with the version that it had. */
    public DocumentRecord build() {
        return build(from.summary().history().version());
    }

    public DocumentRecord build(long version) {
        Summary old = from.summary();
        History history = new History(version, added.readAt(), added.label(), added.sealedSource(), List.copyOf(tags));
        DocumentRecord record = new DocumentRecord(
                new Summary(
                        old.documentId(),
                        name,
                        title,
                        date,
                        old.size(),
                        problem,
                        identity,
                        fingerprint,
                        frozen(stored),
                        history,
                        null),
                frozen(searchable),
                keywords,
                from.tagged(),
                from.notes(),
                from.originalHash());
        Incoming.requireWholeCharacters(record.fields(), keywords);
        if (record.encode().length > DocumentRecord.MAX_BYTES) {
            throw new NotStored(
                    "its title and fields would have over " + (DocumentRecord.MAX_BYTES >> 20) + " MiB; shorten them");
        }
        return record;
    }

    private void addFieldsOf(DocumentRecord other) {
        other.fields().forEach((field, values) -> searchable.merge(field, values, RecordDraft::union));
        other.summary().fields().forEach((field, values) -> stored.merge(field, values, RecordDraft::union));
    }

    private List<Map<String, List<String>>> usesOf(String field) {
        return searchable.containsKey(field) == stored.containsKey(field)
                ? List.of(searchable, stored)
                : List.of(searchable.containsKey(field) ? searchable : stored);
    }

    /** A field that keeps its values does not become a tag, so that a repeated update changes nothing. */
    private void noteTag(String field, boolean isTag) {
        if (!isTag) {
            tags.remove(field);
        } else if (!Objects.equals(stored.get(field), from.summary().fields().get(field))) {
            tags.add(field);
        }
    }

    static List<String> union(List<String> old, List<String> more) {
        Set<String> known = new HashSet<>(old);
        return Stream.concat(old.stream(), more.stream().filter(known::add)).toList();
    }

    private static Map<String, List<String>> frozen(Map<String, List<String>> fields) {
        return Collections.unmodifiableMap(new TreeMap<>(fields));
    }
}
