package org.veilsearch.sdk.internal.collection;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.codec.Encoder;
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
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Pin;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.document.Tally;
import org.veilsearch.sdk.internal.inbox.InboxHoldings;
import org.veilsearch.sdk.internal.inbox.InboxTarget;
import org.veilsearch.sdk.internal.state.ClientMemory;

/** An inbox: all but the search, which is the scheme's. */
public abstract class InboxCollection extends BaseCollection {
    private static final int SUMMARY_BYTES = 1024;

    protected InboxCollection(Access access) {
        super(access, access.reader());
    }

    /** It reads the records first, to know what is unchanged. */
    @Override
    public final AddReport addAll(Iterable<Document> documents, AddOptions options) {
        OwnerAccess owner = access.owner();
        AddCall call = new AddCall(documents, owner.keys().identityKey(), options);
        AddPipeline.run(
                InboxTarget.ofOwner(owner, new InboxHoldings(owner, ids -> summaries(ids, new ArrayList<>()))),
                List.of(call));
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
        List<Summary> all = summaries(ids(), setAside);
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
                setAside);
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
        Tally tally = reader.telling(listener, pins.size()).visit(pins, true, reader::checkOriginal);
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
                "Senders index an inbox; to index all its words, absorb it into a full-text collection");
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

    /** A lookup by id opens one record, and any other opens them all. */
    @Override
    protected final <T> T lookUp(Function<Holdings, T> lookup) {
        List<DocumentId> ids = ids();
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
                    summaries(ids, new ArrayList<>()).forEach(all::add);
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
        return access.ledger().documents();
    }

    @Override
    protected final Summary summaryOf(OpenDocument document) {
        return document.stampedSummary();
    }

    /** Whatever else the scheme can find wrong with what was sent: one line each. */
    protected List<String> audit() {
        return List.of();
    }

    /** What a sender sent wrong is set aside. Damage on the service is an error. */
    public static Optional<OpenDocument> unlessSetAside(
            DocumentReader reader, DocumentReader.Fetched fetched, List<String> setAside) {
        if (fetched.fate() == DocumentReader.Fate.UNREADABLE) {
            setAside.add(fetched.id()
                    + (fetched.failure() instanceof NewerFormatException
                            ? ": a later release sent it; upgrade Veilsearch"
                            : reader.isOwners()
                                    ? ": it does not open with this inbox's keys; remove it by its id"
                                    : ": it does not open with this grant's keys; ask the owner to verify and rotate"));
            return Optional.empty();
        }
        return fetched.fate() == DocumentReader.Fate.MISSING ? Optional.empty() : Optional.of(fetched.require());
    }

    final DocumentReader reader() {
        return reader;
    }

    final CollectionId id() {
        return access.profile().id();
    }

    @Override
    protected final void writeWith(Consumer<AddTarget<?>> work) {
        work.accept(InboxTarget.ofOwner(access.owner(), new InboxHoldings(access.owner(), ids -> List.of())));
    }

    @Override
    protected final void removeLive(List<DocumentId> ids) {
        access.owner().ledger().remove(ids, () -> access.api().removeDocuments(ids));
    }

    /** In order of arrival. A record never changes, so those that are still in memory are not opened again. */
    private List<Summary> summaries(List<DocumentId> ids, List<String> setAside) {
        ClientMemory memory = access.local().memory();
        Map<DocumentId, Summary> byId = new HashMap<>();
        ids.forEach(id -> memory.find(List.of(id(), id), Summary.class).ifPresent(known -> byId.put(id, known)));
        reader.fetch(ids.stream().filter(id -> !byId.containsKey(id)).toList(), false)
                .forEachRemaining(fetched -> unlessSetAside(reader, fetched, setAside)
                        .map(OpenDocument::stampedSummary)
                        .ifPresent(document -> {
                            byId.put(fetched.id(), document);
                            memory.keep(
                                    List.of(id(), fetched.id()),
                                    SUMMARY_BYTES
                                            + 2
                                                    * document.writeTo(new Encoder())
                                                            .size(),
                                    () -> document);
                        }));
        return ids.stream().flatMap(id -> Stream.ofNullable(byId.get(id))).toList();
    }
}
