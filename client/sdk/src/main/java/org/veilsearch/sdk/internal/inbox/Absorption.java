package org.veilsearch.sdk.internal.inbox;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Spliterators;
import java.util.stream.StreamSupport;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Outcomes;
import org.veilsearch.sdk.internal.document.Summary;

/** Copies an inbox's documents into another collection, streaming each original from the service and back. */
public final class Absorption {
    private Absorption() {}

    public static AddReport run(
            DocumentCollection source, DocumentCollection target, AddOptions options, boolean remove) {
        if (!(source instanceof InboxCollection inbox)) {
            throw new VeilsearchException("'" + source.name() + "' is not an inbox; export it, and add the files");
        }
        Outcomes outcomes = new Outcomes(options);
        // Outcomes carry only names, so a name's documents count as safe only if none of that name failed.
        Map<String, List<String>> idsByName = new HashMap<>();
        Iterator<Document> copies = StreamSupport.stream(
                        Spliterators.spliteratorUnknownSize(inbox.reader().fetch(inbox.ids(), true), 0), false)
                .filter(fetched -> fetched.fate() != DocumentReader.Fate.MISSING)
                .<Document>mapMulti((fetched, next) -> {
                    try {
                        Document copy = copy(inbox, fetched.require());
                        idsByName
                                .computeIfAbsent(copy.name(), name -> new ArrayList<>())
                                .add(fetched.id());
                        next.accept(copy);
                    } catch (VeilsearchException | IllegalArgumentException e) {
                        outcomes.failed(fetched.id(), requireNonNull(e.getMessage()));
                    }
                })
                .iterator();
        AddReport report = target.addAll(() -> copies, AddOptions.defaults().withListener(outcomes::add));
        report.warnings().forEach(outcomes::warn);
        report.failures().forEach(failure -> idsByName.remove(failure.name()));
        if (remove) {
            inbox.discard(idsByName.values().stream().flatMap(List::stream).toList());
        }
        return outcomes;
    }

    /** Its source is its place in the inbox, so it is copied once and can replace nothing else. */
    private static Document copy(InboxCollection inbox, OpenDocument document) {
        Summary summary = document.summary();
        Document.Builder copy = Document.named(summary.name())
                .title(summary.title())
                .date(summary.date())
                .text(document.text())
                .source("inbox:" + inbox.id() + "/" + summary.id())
                .original(() -> inbox.reader().openOriginal(document));
        document.record().fields().forEach((field, values) -> values.forEach(value -> copy.field(field, value)));
        document.record().keywords().forEach(copy::keyword);
        summary.textProblem().ifPresent(copy::textProblem);
        return copy.build();
    }
}
