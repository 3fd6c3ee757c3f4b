package org.veilsearch.sdk.internal.collection;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Spliterators;
import java.util.stream.StreamSupport;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.FieldUse;
import org.veilsearch.sdk.internal.add.Outcomes;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.History;
import org.veilsearch.sdk.internal.document.Identities;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.StampFields;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.text.Metadata;

/** Copies an inbox's documents into another collection, streaming each original from the service and back. */
public final class Absorption {
    private Absorption() {}

    public static AddReport run(DocumentCollection source, BaseCollection target, AddOptions options, boolean remove) {
        if (!(source instanceof InboxCollection inbox)) {
            throw new VeilsearchException("'" + source.name() + "' is not an inbox; export it, and add the files");
        }
        if (remove) {
            // Fails now, and not after the copying, if the inbox is only shared with this client.
            inbox.access();
        }
        Outcomes outcomes = new Outcomes(options);
        List<Summary> seen = new ArrayList<>();
        // Outcomes carry only names, so a name's documents count as safe only if none of that name failed.
        Map<String, List<DocumentId>> idsByName = new HashMap<>();
        Iterator<Document> copies = StreamSupport.stream(
                        Spliterators.spliteratorUnknownSize(inbox.reader().fetch(inbox.ids(), true), 0), false)
                .filter(fetched -> fetched.fate() != DocumentReader.Fate.MISSING)
                .<Document>mapMulti((fetched, next) -> {
                    try {
                        seen.add(fetched.require().stampedSummary().with(Map.of(), History.NONE));
                        Document copy = copy(inbox, fetched.require());
                        idsByName
                                .computeIfAbsent(copy.name(), name -> new ArrayList<>())
                                .add(fetched.id());
                        next.accept(copy);
                    } catch (VeilsearchException | IllegalArgumentException e) {
                        outcomes.add(Outcomes.failed(fetched.id().hex(), requireNonNull(e.getMessage())));
                    }
                })
                .iterator();
        AddReport report = target.addAll(() -> copies, forCopies(options).withListener(outcome -> {
            boolean copiedBefore =
                    outcome.status() == AddOutcome.Status.UNCHANGED || outcome.status() == AddOutcome.Status.UPDATED;
            Optional<String> damage = remove && copiedBefore ? damageOf(target, outcome) : Optional.empty();
            outcomes.add(damage.map(problem -> Outcomes.failed(outcome.name(), problem))
                    .orElse(outcome));
        }));
        report.warnings().forEach(outcomes::warn);
        inbox.withheld(seen).forEach(outcomes::warn);
        outcomes.failures().forEach(failure -> idsByName.remove(failure.name()));
        if (remove && !options.dryRun()) {
            inbox.removeLive(idsByName.values().stream().flatMap(List::stream).toList());
        }
        return outcomes;
    }

    /** Absorbing replaces nothing, so it takes none of the options that would. */
    private static AddOptions forCopies(AddOptions given) {
        AddOptions options = AddOptions.defaults().withDryRun(given.dryRun());
        for (Map.Entry<String, List<String>> field : given.fields().entrySet()) {
            for (String value : field.getValue()) {
                options = options.withField(field.getKey(), value);
            }
        }
        return options;
    }

    /** An earlier copy must prove whole before the inbox gives up its own. */
    private static Optional<String> damageOf(BaseCollection target, AddOutcome earlier) {
        try {
            target.check(new DocumentId(earlier.id().orElseThrow()));
            return Optional.empty();
        } catch (VeilsearchException e) {
            return Optional.of("its earlier copy, " + earlier.id().orElseThrow()
                    + ", cannot be read; remove that, and absorb again");
        }
    }

    /** It is known by its place in the inbox and its content, since a sender can use an id again. */
    private static Document copy(InboxCollection inbox, OpenDocument document) {
        Summary summary = document.stampedSummary();
        Document.Builder copy = Document.named(summary.name())
                .title(summary.title())
                .date(summary.date())
                .text(document.text())
                .source((document.binding().seals() == null ? "inbox:" : Identities.GAINS_KEYWORDS) + inbox.id() + "/"
                        + summary.id())
                .knownByContent()
                .original(() -> inbox.reader().openOriginal(document));
        Metadata searchable = document.stampedMetadata(inbox.analyser());
        searchable
                .fields()
                .forEach(
                        (field, values) -> values.forEach(value -> copy.field(field, value, FieldUse.SEARCHABLE_ONLY)));
        StampFields.with(summary.fields(), document.stamp())
                .forEach((field, values) -> values.forEach(value -> copy.field(field, value, FieldUse.STORED_ONLY)));
        searchable.keywords().forEach(copy::keyword);
        summary.textProblem().ifPresent(copy::textProblem);
        return copy.build();
    }
}
