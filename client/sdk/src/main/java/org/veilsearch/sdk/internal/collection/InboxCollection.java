package org.veilsearch.sdk.internal.collection;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.DocumentUpdate;
import org.veilsearch.sdk.OriginalReader;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.add.AddCall;
import org.veilsearch.sdk.internal.add.AddPipeline;
import org.veilsearch.sdk.internal.add.AddTarget;
import org.veilsearch.sdk.internal.add.ChangedHoldings;
import org.veilsearch.sdk.internal.add.Holdings;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.History;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Pin;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.document.Tally;
import org.veilsearch.sdk.internal.inbox.InboxHoldings;
import org.veilsearch.sdk.internal.inbox.InboxSummaries;
import org.veilsearch.sdk.internal.inbox.InboxTarget;
import org.veilsearch.sdk.internal.inbox.Withheld;
import org.veilsearch.sdk.internal.state.InboxLedger;
import org.veilsearch.sdk.internal.text.Analyser;

/** An inbox: all but the search, which is the scheme's. */
public abstract class InboxCollection extends BaseCollection {
    private final InboxSummaries summaries;

    protected InboxCollection(Access access) {
        super(access, access.reader());
        this.summaries = new InboxSummaries(access, reader);
    }

    /** It reads the records that are new to this client first, to know what is unchanged. */
    @Override
    public final AddReport addAll(Iterable<Document> documents, AddOptions options) {
        OwnerAccess owner = access.owner();
        AddCall call = new AddCall(documents, owner.keys().identityKey(), options);
        AddPipeline.run(InboxTarget.ofOwner(owner, new InboxHoldings(owner, summaries, true)), List.of(call));
        access.ledger().noteArrivals();
        return call.outcomes();
    }

    @Override
    public final List<String> complete(String start, int limit) {
        return List.of();
    }

    @Override
    public final SearchResult list(SearchOptions page) {
        List<String> setAside = new ArrayList<>();
        List<Summary> all = summaries.of(arrivals(), setAside);
        long unindexed = all.stream()
                .filter(document -> document.textProblem().isPresent())
                .count();
        return new ResultPage(
                        all.size(),
                        ResultPage.hits(
                                new Describer(access),
                                all,
                                page.withSnippets(false),
                                ResultPage.byDate(page, "An inbox"),
                                ids -> Map.of()),
                        unindexed,
                        setAside)
                .withAdvice(withheld(all), Optional.empty());
    }

    @Override
    public final List<String> completeValue(String field, String start, int limit) {
        throw new UnsupportedQueryException(
                "An inbox has no list of a field's values; absorb it into a compact collection");
    }

    @Override
    public final List<DocumentInfo> updateAll(Collection<String> ids, DocumentUpdate update) {
        throw new VeilsearchException(
                "'" + name()
                        + "' is an inbox, whose documents stay as they were sent; absorb it into a compact collection, and change them there");
    }

    @Override
    public final void purge() {
        access.owner().api().repack();
    }

    @Override
    public final Report verify(ProgressListener listener) {
        List<Pin> pins = pins();
        List<Summary> opened = new ArrayList<>();
        Tally tally = reader.telling(listener, pins.size()).visit(pins, true, document -> {
            opened.add(document.stampedSummary().with(Map.of(), History.NONE));
            reader.checkOriginal(document);
        });
        withheld(opened).forEach(tally::report);
        verifyVersions().forEach(tally::report);
        try {
            if (access.isOwner()) {
                access.api().check();
                audit().forEach(tally::report);
            }
        } catch (DamagedDataException e) {
            tally.report(requireNonNull(e.getMessage()));
        }
        return tally;
    }

    @Override
    public final Report reindex(ProgressListener listener) {
        throw new VeilsearchException(
                "Senders index an inbox; absorb it into a full-text collection or, if release 1 created it, upgrade it");
    }

    @Override
    public final Report readOriginalsAgain(OriginalReader parser, ProgressListener listener) {
        return reindex(listener);
    }

    @Override
    public final AddReport absorb(DocumentCollection inbox, AddOptions options) {
        throw new VeilsearchException(
                "'" + name() + "' is an inbox; absorb into a collection with the scheme compact or hxt");
    }

    @Override
    public final AddReport absorbAndRemove(DocumentCollection inbox, AddOptions options) {
        return absorb(inbox, options);
    }

    /** A lookup by id opens one record, and any other all those that are new to this client. */
    @Override
    protected final <T> T lookUp(Function<Holdings, T> lookup) {
        List<InboxLedger.Arrived> arrivals = arrivals();
        List<DocumentId> ids =
                arrivals.stream().map(InboxLedger.Arrived::documentId).toList();
        return lookup.apply(new Holdings() {
            private @Nullable ChangedHoldings all;

            @Override
            public Optional<Summary> withId(DocumentId id) {
                return Optional.of(id)
                        .filter(ids::contains)
                        .map(live -> reader.read(live).stampedSummary());
            }

            @Override
            public List<Summary> withIdentity(String identity) {
                return all().withIdentity(identity);
            }

            @Override
            public List<Summary> withName(String name) {
                return all().withName(name);
            }

            private Holdings all() {
                if (all == null) {
                    all = new ChangedHoldings(Holdings.NONE);
                    summaries.of(arrivals, new ArrayList<>()).forEach(all::add);
                }
                return all;
            }
        });
    }

    @Override
    protected final List<Pin> pins() {
        return ids().stream().map(Pin::loose).toList();
    }

    @Override
    protected final Map<DocumentId, Pin> pinsOf(Collection<DocumentId> wanted) {
        return ids().stream()
                .filter(new HashSet<>(wanted)::contains)
                .collect(Collectors.toMap(id -> id, Pin::loose, (first, same) -> first));
    }

    /** The ids of all live documents, in order of arrival. */
    protected final List<DocumentId> ids() {
        return arrivals().stream().map(InboxLedger.Arrived::documentId).toList();
    }

    protected final List<InboxLedger.Arrived> arrivals() {
        List<InboxLedger.Arrived> live = access.ledger().documents();
        access.dropOldKeys();
        return live;
    }

    /** What is missing from the senders' numbers, given all the live documents that open. Only an owner sees numbers. */
    final List<String> withheld(List<Summary> live) {
        return access.isOwner() ? new Withheld(access.owner(), summaries).report(live) : List.of();
    }

    /** What a search must say of an inbox of the first format, given what is better in the second. */
    protected final String upgradeNote(String shortcoming) {
        return "'%s' is an inbox of the first format, %s. Its owner can move it with `veilsearch upgrade %s`."
                .formatted(name(), shortcoming, name());
    }

    @Override
    protected final Summary summaryOf(OpenDocument document) {
        return document.stampedSummary();
    }

    /** Whatever else the scheme can find wrong with what was sent: one line each. */
    protected List<String> audit() {
        return List.of();
    }

    final DocumentReader reader() {
        return reader;
    }

    final Analyser analyser() {
        return access.analyser();
    }

    final CollectionId id() {
        return access.profile().id();
    }

    @Override
    protected final void writeWith(Consumer<AddTarget<?>> work) {
        work.accept(InboxTarget.ofOwner(access.owner(), new InboxHoldings(access.owner(), summaries, false)));
    }

    @Override
    protected final void removeLive(List<DocumentId> ids) {
        Set<DocumentId> removed = new HashSet<>(ids);
        List<InboxLedger.Arrived> live = arrivals();
        new Withheld(access.owner(), summaries).remove(ids, () -> access.api().removeDocuments(ids));
        summaries.forget(live.stream()
                .filter(entry -> removed.contains(entry.documentId()))
                .toList());
    }
}
