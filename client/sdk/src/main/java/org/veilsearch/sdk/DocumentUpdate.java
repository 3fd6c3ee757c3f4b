package org.veilsearch.sdk;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.internal.querytree.FieldNames;

/**
 * A change to a stored document's title, date or fields. Whatever it does not name stays as it is at the moment of the
 * change, so updates of different fields never undo each other. Immutable.
 *
 * <pre>{@code
 * cases.update(id, DocumentUpdate.none().withField("status", "closed").withoutField("draft"));
 * }</pre>
 */
public final class DocumentUpdate {
    private final Map<String, List<String>> fields = new TreeMap<>();
    private final Map<String, List<String>> addedValues = new TreeMap<>();
    private @Nullable String title;
    private @Nullable Instant date;
    private OptionalLong expectedVersion = OptionalLong.empty();

    private DocumentUpdate() {}

    /** An update that changes nothing yet. */
    public static DocumentUpdate none() {
        return new DocumentUpdate();
    }

    /** Replaces the title. */
    public DocumentUpdate withTitle(String title) {
        return with(copy -> copy.title = requireNonNull(title, "The title is null; give an empty one to take it away"));
    }

    /** Replaces the document's own date. */
    public DocumentUpdate withDate(Instant date) {
        return with(copy -> copy.date = requireNonNull(date, "The date is null; a document always has one"));
    }

    /** Gives the field this one value. A field that is only searchable, or only stored, stays so. */
    public DocumentUpdate withField(String field, String value) {
        return withField(field, Collections.singletonList(value));
    }

    /** Gives the field these values in place of those that it has. */
    public DocumentUpdate withField(String field, List<String> values) {
        String name = FieldNames.requireOwn(field);
        return with(copy -> {
            copy.fields.put(name, FieldNames.requireValues(field, values));
            copy.addedValues.remove(name);
        });
    }

    /** Takes the field away, if the document has it. */
    public DocumentUpdate withoutField(String field) {
        return withField(field, List.of());
    }

    /** Adds a value to those that the field has, unless it is among them. That suits tags, which several people add at once. */
    public DocumentUpdate withAddedValue(String field, String value) {
        return with(copy -> copy.addedValues.merge(
                FieldNames.requireOwn(field),
                FieldNames.requireValues(field, Collections.singletonList(value)),
                (old, more) -> Stream.concat(old.stream(), more.stream()).toList()));
    }

    /** Has the update fail with a {@link StaleVersionException} unless the document still has this {@link DocumentInfo#version}. */
    public DocumentUpdate withExpectedVersion(long version) {
        return with(copy -> copy.expectedVersion = OptionalLong.of(version));
    }

    /** See {@link #withTitle}. */
    public Optional<String> title() {
        return Optional.ofNullable(title);
    }

    /** See {@link #withDate}. */
    public Optional<Instant> date() {
        return Optional.ofNullable(date);
    }

    /** The fields that it replaces. One that it takes away has no values. */
    public Map<String, List<String>> fields() {
        return Collections.unmodifiableMap(fields);
    }

    /** See {@link #withAddedValue}. */
    public Map<String, List<String>> addedValues() {
        return Collections.unmodifiableMap(addedValues);
    }

    /** See {@link #withExpectedVersion}. */
    public OptionalLong expectedVersion() {
        return expectedVersion;
    }

    private DocumentUpdate with(Consumer<DocumentUpdate> change) {
        DocumentUpdate copy = new DocumentUpdate();
        copy.fields.putAll(fields);
        copy.addedValues.putAll(addedValues);
        copy.title = title;
        copy.date = date;
        copy.expectedVersion = expectedVersion;
        change.accept(copy);
        return copy;
    }
}
