package org.veilsearch.sdk.internal.segment;

import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Pin;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.text.Analyser;

/**
 * A document as a segment indexes it. Each different word takes memory several times over while a segment is built, so a
 * text that is nearly all different words, such as a table of numbers, is indexed only from its start.
 *
 * @param indexedText the text, or that start of it
 */
public record IndexedDocument(DocumentRecord record, String text, String indexedText, boolean textLost, Pin pin) {
    private static final int MAX_TERMS = 500_000;
    private static final int FIRST_CHARS = 1 << 20;

    static IndexedDocument of(Analyser analyser, OpenDocument stored) {
        return of(analyser, stored.record(), stored.text(), stored.revision());
    }

    static IndexedDocument of(Analyser analyser, DocumentRecord record, String text, @Nullable DocumentId revision) {
        String indexed = start(text, FIRST_CHARS);
        while (indexed.length() < text.length()) {
            String more = start(text, 2L * indexed.length());
            if (analyser.terms(record.metadata(), more).size() > MAX_TERMS) {
                break;
            }
            indexed = more;
        }
        return new IndexedDocument(record, text, indexed, false, Pin.of(record, text, revision));
    }

    /** A document without its text stays listed, because its original may be whole. Adding it again replaces it. */
    static IndexedDocument withoutText(DocumentRecord record, Pin pin) {
        return new IndexedDocument(record, "", "", true, pin);
    }

    DocumentTable.Row row() {
        Summary summary = record.summary();
        if (textLost) {
            summary = summary.withProblem("its stored text is damaged").unlikeAny();
        } else if (indexedText.length() < text.length() && summary.problem().isEmpty()) {
            summary = summary.withProblem(Summary.TOO_MANY_WORDS);
        }
        return new DocumentTable.Row(summary, textLost, pin);
    }

    private static String start(String text, long chars) {
        return text.substring(0, (int) Math.min(chars, text.length()));
    }
}
