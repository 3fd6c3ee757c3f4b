package org.veilsearch.sdk;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.internal.querytree.FieldNames;

/** How to add documents. Immutable. */
public final class AddOptions {
    private final Map<String, List<String>> fields = new TreeMap<>();
    private boolean replaceByName;
    private boolean dryRun;
    private @Nullable String idempotencyKey;
    private @Nullable List<String> vanished;
    private Consumer<AddOutcome> listener = outcome -> {};

    private AddOptions() {}

    /** Nothing is replaced by name, and nobody listens. */
    public static AddOptions defaults() {
        return new AddOptions();
    }

    /** Lets a document replace the one that has its name, even from another source. Senders never replace. */
    public AddOptions withReplaceByName(boolean replace) {
        return with(copy -> copy.replaceByName = replace);
    }

    /** Hears what became of each document, on the calling thread, once that is durable. */
    public AddOptions withListener(Consumer<AddOutcome> listener) {
        return with(copy -> copy.listener = requireNonNull(listener, "The listener is null"));
    }

    /**
     * Adds a value to this field of every document, also of one that is stored already. A later add without it leaves it
     * there, and a changed document inherits it from the one that it replaces.
     */
    public AddOptions withField(String field, String value) {
        return with(copy -> copy.fields.merge(
                FieldNames.requireOwn(field),
                FieldNames.requireValues(field, Collections.singletonList(value)),
                (old, more) -> Stream.concat(old.stream(), more.stream()).toList()));
    }

    /** Reports what an owner's add would do, and stores nothing. The ids of new documents then mean nothing. */
    public AddOptions withDryRun(boolean dryRun) {
        return with(copy -> copy.dryRun = dryRun);
    }

    /** Makes a repeat of this add, with the same key and documents, store nothing twice. A document with a source needs none. */
    public AddOptions withIdempotencyKey(String key) {
        return with(copy -> copy.idempotencyKey = requireNonNull(key, "The idempotency key is null"));
    }

    /**
     * Gives the ids of stored documents whose sources are gone. One whose original this add brings from another source has
     * moved there, and keeps its id. The rest become earlier versions. {@code FolderSync} works them out for folders.
     */
    public AddOptions withVanished(Collection<String> ids) {
        return with(copy -> copy.vanished = List.copyOf(ids));
    }

    /** See {@link #withReplaceByName}. */
    public boolean replaceByName() {
        return replaceByName;
    }

    /** See {@link #withListener}. */
    public Consumer<AddOutcome> listener() {
        return listener;
    }

    /** See {@link #withField}. */
    public Map<String, List<String>> fields() {
        return Collections.unmodifiableMap(fields);
    }

    /** See {@link #withDryRun}. */
    public boolean dryRun() {
        return dryRun;
    }

    /** See {@link #withIdempotencyKey}. */
    public Optional<String> idempotencyKey() {
        return Optional.ofNullable(idempotencyKey);
    }

    /** See {@link #withVanished}. */
    public Optional<List<String>> vanished() {
        return Optional.ofNullable(vanished);
    }

    private AddOptions with(Consumer<AddOptions> change) {
        AddOptions copy = new AddOptions();
        copy.fields.putAll(fields);
        copy.replaceByName = replaceByName;
        copy.dryRun = dryRun;
        copy.idempotencyKey = idempotencyKey;
        copy.vanished = vanished;
        copy.listener = listener;
        change.accept(copy);
        return copy;
    }
}
