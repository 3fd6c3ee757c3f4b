package org.veilsearch.sdk.internal.inbox;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.FieldUse;

/** Takes from documents what their files' names and times say of their sender. Their content stays as it is. */
final class Anonymiser {
    /** A short extension says only which program opens the file. */
    private static final Pattern EXTENSION = Pattern.compile("(?s).*[^/](\\.[A-Za-z0-9]{1,5})");

    private Anonymiser() {}

    static Iterable<Document> of(Iterable<Document> documents) {
        return () -> {
            AtomicLong count = new AtomicLong();
            return StreamSupport.stream(documents.spliterator(), false)
                    .map(document -> anonymised(document, count.incrementAndGet()))
                    .iterator();
        };
    }

    private static Document anonymised(Document document, long number) {
        Matcher name = EXTENSION.matcher(document.name());
        String extension =
                name.matches() ? name.group(1).toLowerCase(Locale.ROOT) : document.isKnownByContent() ? ".eml" : "";
        Document.Builder copy = Document.named("document-" + number + extension)
                .title(document.title())
                .date(Instant.now().truncatedTo(ChronoUnit.DAYS))
                .text(document.text())
                .original(document.original());
        document.fields()
                .forEach(
                        (field, values) -> values.forEach(value -> copy.field(field, value, FieldUse.SEARCHABLE_ONLY)));
        document.storedFields()
                .forEach((field, values) -> values.forEach(value -> copy.field(field, value, FieldUse.STORED_ONLY)));
        document.keywords().forEach(copy::keyword);
        // A parser's complaint may quote the file's name.
        document.textProblem().ifPresent(problem -> copy.textProblem("not all of its text could be read"));
        return copy.build();
    }
}
