package org.veilsearch.sdk.internal.text;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.veilsearch.sdk.Document;

/** What can be searched in a document, apart from its text. The keywords are those that its author gave. */
public record Metadata(
        String name, String title, Instant date, Map<String, List<String>> fields, List<String> keywords) {
    public static Metadata of(Document document) {
        return new Metadata(document.name(), document.title(), document.date(), document.fields(), document.keywords());
    }
}
