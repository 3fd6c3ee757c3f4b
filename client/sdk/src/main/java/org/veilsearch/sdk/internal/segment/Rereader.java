package org.veilsearch.sdk.internal.segment;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.OriginalReader;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.collection.Describer;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.NotStored;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Pin;
import org.veilsearch.sdk.internal.document.RecordDraft;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.document.Tally;

/** Reads every stored original again, and updates the documents that gain by it. No reading takes anything away. */
final class Rereader {
    private static final int DOCUMENTS_PER_COMMIT = 1024;
    private static final long CHARS_PER_COMMIT = 8 << 20;

    private final OwnerAccess owner;
    private final Describer describer;
    private final DocumentReader documents;
    private final OriginalReader parser;
    private final Consumer<Map<DocumentId, Consumer<RecordDraft>>> commit;
    private final Map<DocumentId, Consumer<RecordDraft>> edits = new HashMap<>();
    private long waitingChars;

    Rereader(
            OwnerAccess owner,
            DocumentReader documents,
            OriginalReader parser,
            Consumer<Map<DocumentId, Consumer<RecordDraft>>> commit) {
        this.owner = owner;
        this.describer = new Describer(owner);
        this.documents = documents;
        this.parser = parser;
        this.commit = commit;
    }

    Tally run(List<Pin> pins) {
        Tally tally = documents.visit(pins, true, stored -> {
            if (stored.summary().size() > 0) {
                reread(stored);
            }
            if (edits.size() >= DOCUMENTS_PER_COMMIT || waitingChars >= CHARS_PER_COMMIT) {
                flush();
            }
        });
        flush();
        return tally;
    }

    private void reread(OpenDocument stored) {
        Summary old = stored.summary();
        Document read;
        DocumentRecord found;
        try {
            read = parser.read(describer.describe(old), () -> documents.openOriginal(stored));
            found = Incoming.read(
                            read.toBuilder().withoutOriginal().build(),
                            new Incoming.Circumstances(null, Map.of(), "", 0))
                    .offer()
                    .record();
        } catch (IOException | NotStored e) {
            throw new DamagedDataException(
                    "Its original could not be read again, so it stays as it was; run this again");
        }
        boolean worse = (!found.summary().problem().isEmpty() && old.problem().isEmpty())
                || (read.text().isBlank() && !stored.text().isBlank());
        String text = worse ? stored.text() : keepingOwnText(stored, read.text());
        edits.put(old.documentId(), draft -> {
            Summary now = draft.before().summary();
            draft.addMissingFields(found);
            draft.setTitle(
                    now.title().isEmpty() && now.history().version() == 1
                            ? found.summary().title()
                            : now.title());
            draft.setText(text, worse ? now.problem() : found.summary().problem());
        });
        waitingChars += text.length();
    }

    /** A whole text that shares under half its words with the new reading did not come of a parser, so both are kept. */
    private String keepingOwnText(OpenDocument stored, String read) {
        if (stored.text().endsWith("\n\n" + read)) {
            return stored.text();
        }
        Set<String> own = new HashSet<>(owner.analyser().words(stored.text()));
        int words = own.size();
        owner.analyser().words(read).forEach(own::remove);
        return 2 * own.size() > words && stored.summary().problem().isEmpty() ? stored.text() + "\n\n" + read : read;
    }

    private void flush() {
        if (!edits.isEmpty()) {
            commit.accept(edits);
        }
        edits.clear();
        waitingChars = 0;
    }
}
