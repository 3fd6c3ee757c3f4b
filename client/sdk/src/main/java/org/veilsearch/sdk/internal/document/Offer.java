package org.veilsearch.sdk.internal.document;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an add says of a document, and what that would change in a stored one.
 *
 * @param dated whether its date was given, and is not merely the time of the add
 * @param tags the fields that the add's options put on every document; the record has them too
 */
public record Offer(DocumentRecord record, KnownBy knownBy, boolean dated, Map<String, List<String>> tags) {
    public Summary summary() {
        return record.summary();
    }

    /** Documents without an original have none to share, and are the same only if all else is. */
    public boolean hasOriginalOf(Summary stored) {
        return summary().size() > 0
                ? summary().fingerprint().original().equals(stored.fingerprint().original())
                : summary().fingerprint().equals(stored.fingerprint());
    }

    /** Whether it has anything new for a stored document with the same original. */
    public boolean changes(Summary stored) {
        return rereads(stored) || relabels(stored) || !holdsAll(stored.fields(), tags);
    }

    /** Whether it reads the original otherwise, and loses no text by that. */
    public boolean rereads(Summary stored) {
        boolean whole = summary().problem().isEmpty();
        boolean wasWhole = stored.problem().isEmpty() || stored.problem().equals(Summary.TOO_MANY_WORDS);
        return whole == wasWhole
                ? !summary().fingerprint().reading().equals(stored.fingerprint().reading())
                : whole;
    }

    /** Brings a stored document with the same original up to date. The text is needed only if it {@link #rereads}. */
    public void applyTo(RecordDraft draft, @Nullable String text) {
        Summary stored = draft.build().summary();
        tags.forEach(draft::addToField);
        if (knownBy == KnownBy.SOURCE && stored.history().overtook(summary().history())) {
            return;
        }
        if (text != null && rereads(stored)) {
            draft.takeReading(summary(), text);
            if (knownBy == KnownBy.SOURCE) {
                draft.takeDescription(record);
            }
        }
        if (knownBy == KnownBy.CONTENT) {
            draft.addDescription(record);
        } else if (knownBy == KnownBy.COPY) {
            draft.addKeywords(record);
        } else if (knownBy == KnownBy.SOURCE && relabels(stored)) {
            draft.takeName(summary());
            draft.setDate(dated ? summary().date() : stored.date());
        }
        draft.takeOrigin(summary());
    }

    /** The offer with the tags of the document that it is to replace. Mail keeps all the fields that it had. */
    public Offer inheriting(Summary replaced) {
        RecordDraft draft = new RecordDraft(record);
        replaced.fields().forEach((field, values) -> {
            boolean own = record.fields().containsKey(field) && !tags.containsKey(field);
            if (knownBy == KnownBy.CONTENT || (!own && replaced.history().tags().contains(field))) {
                draft.addToField(field, values);
            }
        });
        return new Offer(draft.build(), knownBy, dated, tags);
    }

    /**
     * The fields whose inherited values are not those of the documents that it replaces after all, as when one was updated
     * during the add, each with the values that it should have.
     */
    public Map<String, List<String>> misinherited(List<Summary> replaced) {
        if (knownBy == KnownBy.CONTENT || replaced.isEmpty()) {
            return Map.of();
        }
        Map<String, List<String>> has = summary().fields();
        Set<String> given = new HashSet<>(summary().history().tags());
        given.addAll(tags.keySet());
        Map<String, List<String>> due = new HashMap<>();
        given.forEach(
                field -> due.put(field, tags.containsKey(field) ? has.getOrDefault(field, List.of()) : List.of()));
        for (Summary old : replaced) {
            old.history().tags().stream()
                    .filter(field -> given.contains(field)
                            || !(has.containsKey(field) || record.fields().containsKey(field)))
                    .forEach(
                            field -> due.merge(field, old.fields().getOrDefault(field, List.of()), RecordDraft::union));
        }
        due.entrySet()
                .removeIf(field ->
                        Set.copyOf(field.getValue()).equals(Set.copyOf(has.getOrDefault(field.getKey(), List.of()))));
        return due;
    }

    /** It compares with what the last add said, and not with the record, so that adding again undoes no update. */
    private boolean relabels(Summary stored) {
        long label = stored.history().label();
        boolean sameLabel = label == summary().history().label();
        return switch (knownBy) {
            case SOURCE ->
                !summary().identity().equals(stored.identity())
                        || (label == 0
                                ? !summary().name().equals(stored.name())
                                        || (dated && !summary().date().equals(stored.date()))
                                : !sameLabel);
            case CONTENT ->
                !sameLabel
                        && !(holdsAll(stored.fields(), summary().fields())
                                && holdsAll(stored.fields(), record.fields()));
            case COPY -> label != 0 && !sameLabel;
            case REQUEST, NOTHING -> false;
        };
    }

    private static boolean holdsAll(Map<String, List<String>> fields, Map<String, List<String>> wanted) {
        return wanted.entrySet().stream()
                .allMatch(field ->
                        new HashSet<>(fields.getOrDefault(field.getKey(), List.of())).containsAll(field.getValue()));
    }

    /** By what a later add knows the document again. */
    public enum KnownBy {
        NOTHING,
        SOURCE,
        /** Its original alone, as mail is. */
        CONTENT,
        /** Its source together with its content, as a copy of an inbox's document is. It can gain keywords. */
        COPY,
        /** The idempotency key of its add, together with its place in that add and all its content. */
        REQUEST
    }
}
