package org.veilsearch.sdk.internal.collection;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.add.AddCall;
import org.veilsearch.sdk.internal.add.AddPipeline;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.document.Tally;
import org.veilsearch.sdk.internal.inbox.InboxTarget;
import org.veilsearch.sdk.internal.state.ClientMemory;

/** An inbox: all but the search, which is the scheme's. */
public abstract class InboxCollection extends BaseCollection {
    private static final int SUMMARY_BYTES = 1024;

    protected InboxCollection(Access access) {
        super(access);
    }

    /** It reads the records first, to know what is unchanged. */
    @Override
    public final AddReport addAll(Iterable<Document> documents, AddOptions options) {
        OwnerAccess owner = access.owner();
        AddCall call = new AddCall(documents, owner.keys().identityKey(), options);
        AddPipeline.run(InboxTarget.ofOwner(owner, summaries(new ArrayList<>())), List.of(call));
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
        List<Summary> all = summaries(setAside);
        long unindexed = all.stream()
                .filter(document -> document.textProblem().isPresent())
                .count();
        return new ResultPage(
                all.size(),
                ResultPage.hits(all, page.withSnippets(false), ResultPage.byDate(page, "A list"), ids -> Map.of()),
                unindexed,
                setAside);
    }

    /** It opens nothing, so it also removes documents that cannot be opened. */
    @Override
    public final void remove(Collection<String> ids) {
        List<DocumentId> given = ids.stream().map(this::documentId).toList();
        Set<DocumentId> live = new HashSet<>(ids());
        given.stream().filter(id -> !live.contains(id)).findFirst().ifPresent(id -> {
            throw noSuchDocument(id.hex());
        });
        discard(given);
    }

    @Override
    public final void purge() {
        access.owner().api().repack();
    }

    @Override
    public final Report verify(ProgressListener listener) {
        List<DocumentId> ids = ids();
        Tally tally = reader.telling(listener, ids.size()).visit(ids, true, reader::checkOriginal);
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
    public final AddReport absorb(DocumentCollection inbox, AddOptions options) {
        throw new VeilsearchException(
                "'" + name() + "' is an inbox; absorb into a collection with the scheme compact or hxt");
    }

    @Override
    public final AddReport absorbAndRemove(DocumentCollection inbox, AddOptions options) {
        return absorb(inbox, options);
    }

    @Override
    protected final List<Summary> named(String idOrName) {
        if (Ids.isId(idOrName) && isLive(documentId(idOrName))) {
            return List.of(reader.read(documentId(idOrName)).stampedSummary());
        }
        return summaries(new ArrayList<>()).stream()
                .filter(document -> document.name().equals(idOrName))
                .toList();
    }

    @Override
    protected final List<DocumentId> ids() {
        return access.ledger().documents();
    }

    @Override
    protected final boolean isLive(DocumentId id) {
        return ids().contains(id);
    }

    @Override
    protected final Summary describe(OpenDocument document) {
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

    final void discard(List<DocumentId> ids) {
        access.owner().ledger().remove(ids, () -> access.api().removeDocuments(ids));
    }

    /** In order of arrival. A record never changes, so those that are still in memory are not opened again. */
    private List<Summary> summaries(List<String> setAside) {
        List<DocumentId> ids = ids();
        ClientMemory memory = access.local().memory();
        Map<DocumentId, Summary> byId = new HashMap<>();
        ids.forEach(id -> memory.find(List.of(id(), id), Summary.class).ifPresent(known -> byId.put(id, known)));
        reader.fetch(ids.stream().filter(id -> !byId.containsKey(id)).toList(), false)
                .forEachRemaining(fetched -> unlessSetAside(reader, fetched, setAside)
                        .map(OpenDocument::stampedSummary)
                        .ifPresent(document -> {
                            byId.put(fetched.id(), document);
                            memory.keep(List.of(id(), fetched.id()), SUMMARY_BYTES, () -> document);
                        }));
        return ids.stream().flatMap(id -> Stream.ofNullable(byId.get(id))).toList();
    }
}
