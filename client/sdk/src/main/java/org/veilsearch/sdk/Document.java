package org.veilsearch.sdk;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.internal.querytree.FieldNames;
import org.veilsearch.sdk.internal.spool.Spool;

/** Something to store: its original bytes, the text to search, and what describes it. Immutable. */
public final class Document {
    private final String name;
    private final String title;
    private final Instant date;
    private final boolean dated;
    private final String text;
    private final Map<String, List<String>> fields;
    private final Map<String, List<String>> storedFields;
    private final List<String> keywords;
    private final Original original;
    private final @Nullable String source;
    private final boolean knownByContent;
    private final @Nullable String textProblem;

    private Document(Builder builder) {
        name = builder.name;
        title = builder.title;
        date = (builder.date == null ? Instant.now() : builder.date).truncatedTo(ChronoUnit.SECONDS);
        dated = builder.date != null;
        text = builder.text;
        fields = frozen(builder.fields);
        storedFields = frozen(builder.storedFields);
        keywords = List.copyOf(builder.keywords);
        original = builder.original != null
                ? builder.original
                : () -> new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
        source = builder.source;
        knownByContent = builder.knownByContent;
        textProblem = builder.textProblem;
    }

    /** Starts a document. The name, such as a file's path, is searchable and need not be unique. */
    public static Builder named(String name) {
        return new Builder(name);
    }

    /** A document whose original is its text in UTF-8. */
    public static Document ofText(String name, String text) {
        return named(name).text(text).build();
    }

    /** A builder that starts with all of this document's parts. */
    public Builder toBuilder() {
        Builder builder = named(name).title(title).text(text).original(original);
        fields.forEach(
                (field, values) -> values.forEach(value -> builder.field(field, value, FieldUse.SEARCHABLE_ONLY)));
        storedFields.forEach(
                (field, values) -> values.forEach(value -> builder.field(field, value, FieldUse.STORED_ONLY)));
        keywords.forEach(builder::keyword);
        builder.date = dated ? date : null;
        builder.source = source;
        builder.knownByContent = knownByContent;
        builder.textProblem = textProblem;
        return builder;
    }

    /** See {@link #named}. */
    public String name() {
        return name;
    }

    /** See {@link Builder#title}. */
    public String title() {
        return title;
    }

    /** See {@link Builder#date}. */
    public Instant date() {
        return date;
    }

    /** Whether its date was given, and is not merely the time at which it was built. */
    public boolean isDated() {
        return dated;
    }

    /** See {@link Builder#text}. */
    public String text() {
        return text;
    }

    /** The fields that are searched. */
    public Map<String, List<String>> fields() {
        return fields;
    }

    /** The fields that come back with the document. */
    public Map<String, List<String>> storedFields() {
        return storedFields;
    }

    /** See {@link Builder#keyword}. */
    public List<String> keywords() {
        return keywords;
    }

    /** See {@link Builder#original(Original)}. */
    public Original original() {
        return original;
    }

    /** See {@link Builder#source}. */
    public Optional<String> source() {
        return Optional.ofNullable(source);
    }

    /** See {@link Builder#knownByContent}. */
    public boolean isKnownByContent() {
        return knownByContent;
    }

    /** See {@link Builder#textProblem}. */
    public Optional<String> textProblem() {
        return Optional.ofNullable(textProblem);
    }

    private static Map<String, List<String>> frozen(Map<String, List<String>> fields) {
        Map<String, List<String>> copied = new TreeMap<>();
        fields.forEach((field, values) -> copied.put(field, List.copyOf(values)));
        return Collections.unmodifiableMap(copied);
    }

    /** The bytes to store, which are never searched. They may be read more than once. */
    @FunctionalInterface
    public interface Original {
        /** The same bytes, from their start. The caller closes the stream. */
        InputStream open() throws IOException;

        /** Reads a stream to its end, and leaves it open. Beyond 1 MiB the bytes wait in an encrypted temporary file. */
        static Original of(InputStream in) throws IOException {
            return new Spool(in)::open;
        }
    }

    /** Collects a document's parts. Only the name is required. */
    public static final class Builder {
        private final String name;
        private final Map<String, List<String>> fields = new TreeMap<>();
        private final Map<String, List<String>> storedFields = new TreeMap<>();
        private final List<String> keywords = new ArrayList<>();
        private String title = "";
        private String text = "";
        private @Nullable Instant date;
        private @Nullable Original original;
        private @Nullable String source;
        private boolean knownByContent;
        private @Nullable String textProblem;

        private Builder(String name) {
            if (requireNonNull(name, "The document's name is null").isEmpty()) {
                throw new IllegalArgumentException("A document needs a name");
            }
            this.name = name;
        }

        /** The title, or a mail's subject. */
        public Builder title(String title) {
            this.title = requireNonNull(title, "The title is null; give an empty one, or none");
            return this;
        }

        /** Kept to the second. The default is now. */
        public Builder date(Instant date) {
            this.date = requireNonNull(date, "The date is null; give one, or none");
            return this;
        }

        /** All the text to search, with that of any attachments. It is kept, sealed, for phrases, snippets and reindexing. */
        public Builder text(String text) {
            this.text = requireNonNull(text, "The text is null; give an empty one, or none");
            return this;
        }

        /**
         * Adds a value to a field. The fields {@code from} and {@code to} take one mailbox a value, such as {@code Ann
         * Lee <ann@example.org>}, and are searched by word or address. Any other field is matched exactly.
         */
        public Builder field(String field, String value) {
            return field(field, value, FieldUse.STORED_AND_SEARCHABLE);
        }

        /** As {@link #field(String, String)}, with a choice of whether the value is returned and whether it is searched. */
        public Builder field(String field, String value, FieldUse use) {
            String lowerCase = FieldNames.requireOwn(field);
            requireNonNull(value, () -> "A value of the field '" + field + "' is null; leave it out");
            requireNonNull(use, () -> "The use of the field '" + field + "' is null");
            if (use != FieldUse.STORED_ONLY) {
                fields.computeIfAbsent(lowerCase, unused -> new ArrayList<>()).add(value);
            }
            if (use != FieldUse.SEARCHABLE_ONLY) {
                storedFields
                        .computeIfAbsent(lowerCase, unused -> new ArrayList<>())
                        .add(value);
            }
            return this;
        }

        /** Adds a word that finds the document whether or not its text has it. Inboxes index these first. */
        public Builder keyword(String keyword) {
            keywords.add(requireNonNull(keyword, "A keyword is null"));
            return this;
        }

        /** The default is the text in UTF-8. */
        public Builder original(Original original) {
            this.original = requireNonNull(original, "The original is null; use withoutOriginal()");
            return this;
        }

        /** The stream is read now, as by {@link Original#of}. */
        public Builder original(InputStream in) throws IOException {
            return original(Original.of(in));
        }

        /** For a document that lives elsewhere, and is only to be found here. Its original is empty. */
        public Builder withoutOriginal() {
            return original(new byte[0]);
        }

        /** The bytes are copied. */
        public Builder original(byte[] bytes) {
            byte[] copy = bytes.clone();
            return original(() -> new ByteArrayInputStream(copy));
        }

        /** The file is streamed when the document is stored. */
        public Builder original(Path file) {
            return original(() -> Files.newInputStream(file));
        }

        /**
         * Where the document lives, such as its absolute path or its key in a database. Adding it again then stores
         * nothing if it is the same, updates it if it has the same original, and otherwise replaces it. Without a source,
         * each add stores it anew.
         */
        public Builder source(String source) {
            this.source = requireNonNull(source, "The source is null; give one, or none");
            return this;
        }

        /**
         * For things such as mail that move but never change: the same original, from the same source if it has one,
         * is stored only once, and it never replaces another document. Without a source, it takes the fields of each add.
         */
        public Builder knownByContent() {
            this.knownByContent = true;
            return this;
        }

        /** Says why the text is missing or incomplete, such as "it is locked by a password". */
        public Builder textProblem(String problem) {
            this.textProblem = problem;
            return this;
        }

        /** The document. The builder can be used on. */
        public Document build() {
            return new Document(this);
        }
    }
}
