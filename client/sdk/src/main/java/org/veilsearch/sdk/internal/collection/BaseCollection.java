package org.veilsearch.sdk.internal.collection;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.AccessControl;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.EarlierVersion;
import org.veilsearch.sdk.NoSuchDocumentException;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.StoredDocument;
import org.veilsearch.sdk.VersionUsage;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.add.AddTarget;
import org.veilsearch.sdk.internal.add.Holdings;
import org.veilsearch.sdk.internal.add.Outcomes;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.Identities;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Pin;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.language.Language;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.query.Highlighter;
import org.veilsearch.sdk.internal.query.QueryContext;
import org.veilsearch.sdk.internal.query.QueryReader;
import org.veilsearch.sdk.internal.sharing.OwnersControl;

/** What all kinds of collection do alike. */
public abstract class BaseCollection implements DocumentCollection {
    protected final Access access;
    protected final DocumentReader reader;

    private final EarlierVersions versions;

    protected BaseCollection(Access access, DocumentReader reader) {
        this.access = access;
        this.reader = reader;
        this.versions = new EarlierVersions(access, reader);
    }

    /** Runs a lookup on the live documents as they are now. */
    protected abstract <T> T lookUp(Function<Holdings, T> lookup);

    /** Those of all live documents. */
    protected abstract List<Pin> pins();

    /** Those of the documents that are live. */
    protected abstract Map<DocumentId, Pin> pinsOf(Collection<DocumentId> ids);

    protected abstract void removeLive(List<DocumentId> ids);

    /** Lends the last stages of an add, for documents that are stored as they are. */
    protected abstract void writeWith(Consumer<AddTarget<?>> work);

    /** What users may be shown of a document. An inbox takes out what only its sender claims. */
    protected Summary summaryOf(OpenDocument document) {
        return document.summary();
    }

    /** The language whose inflections free text follows. */
    protected Language language() {
        return Language.ENGLISH;
    }

    /** Seals again, under the current epoch's search key, whatever is under an older one. */
    protected void resealIndex() {}

    @Override
    public final String name() {
        return access.profile().name();
    }

    @Override
    public final Scheme scheme() {
        return access.profile().scheme();
    }

    @Override
    public final String add(Document document) {
        return Outcomes.ofOne(options -> addAll(List.of(document), options));
    }

    @Override
    public final DocumentInfo find(String idOrName) {
        requireNonNull(idOrName, "The document's id or name is null");
        return new Describer(access)
                .describe(lookUp(live -> Optional.of(idOrName)
                        .filter(Ids::isId)
                        .flatMap(id -> live.withId(new DocumentId(id)))
                        .orElseGet(() -> theOneNamed(idOrName, live))));
    }

    @Override
    public final Optional<DocumentInfo> findBySource(String source) {
        String identity = new Identities(access.owner().keys().identityKey())
                .ofSource(requireNonNull(source, "The source is null"));
        return lookUp(live -> live.withIdentity(identity)).stream()
                .reduce((older, newer) -> newer)
                .map(new Describer(access)::describe);
    }

    @Override
    public final List<String> idsOf(List<String> idsOrNames) {
        Set<DocumentId> known = liveOrEarlier(idsOrNames.stream()
                        .filter(Ids::isId)
                        .map(DocumentId::new)
                        .toList())
                .keySet();
        Predicate<String> isKnownId = each -> Ids.isId(each) && known.contains(new DocumentId(each));
        return idsOrNames.stream().allMatch(isKnownId)
                ? List.copyOf(idsOrNames)
                : lookUp(live -> idsOrNames.stream()
                        .map(each -> isKnownId.test(each)
                                ? each
                                : theOneNamed(each, live).id())
                        .toList());
    }

    @Override
    public final void get(String id, OutputStream target) {
        try {
            reader.copyOriginal(open(List.of(id), false, this::liveOrEarlier).get(0), target);
        } catch (IOException e) {
            throw new VeilsearchException(
                    "The document cannot be written: " + DurableFiles.reason(e) + "; check the target", e);
        }
    }

    @Override
    public List<StoredDocument> readAll(List<String> ids) {
        Describer describer = new Describer(access);
        return open(ids, true, this::pinsOf).stream()
                .<StoredDocument>map(
                        document -> new ReadDocument(describer.describe(summaryOf(document)), document.text()))
                .toList();
    }

    /** The query is read as an inbox would, since listing the collection's fields would take a request. */
    @Override
    public final List<Snippet.Span> highlight(Query query, String text) {
        Condition condition =
                QueryReader.read(query, QueryContext.ofInbox(access.analyser())).condition();
        return Highlighter.spans(condition, text, access.analyser(), language());
    }

    /** It opens nothing, so it also removes documents that cannot be opened. */
    @Override
    public final void remove(Collection<String> ids) {
        access.requireOwner();
        List<DocumentId> given = ids.stream().map(this::documentId).distinct().toList();
        Set<DocumentId> live = pinsOf(given).keySet();
        List<DocumentId> others =
                given.stream().filter(id -> !live.contains(id)).toList();
        requireAll(others, others.isEmpty() ? Map.of() : versions.pins());
        removeLive(List.copyOf(live));
        access.api().removeVersions(others);
    }

    @Override
    public final List<EarlierVersion> versions() {
        return versions.list(id -> true, this::summaryOf);
    }

    @Override
    public final Optional<EarlierVersion> findVersion(String id) {
        return Ids.isId(id)
                ? versions.list(new DocumentId(id)::equals, this::summaryOf).stream()
                        .findFirst()
                : Optional.empty();
    }

    @Override
    public final VersionUsage versionUsage() {
        return versions.usage();
    }

    @Override
    public final long purgeVersions() {
        Set<DocumentId> ids = versions.pins().keySet();
        access.owner().api().removeVersions(ids);
        return ids.size();
    }

    @Override
    public final Report export(Path folder, ProgressListener listener) {
        return new Exports(this).all(folder, listener);
    }

    @Override
    public final Report export(Query query, Path folder, ProgressListener listener) {
        return new Exports(this).hits(query, folder, listener);
    }

    @Override
    public final void exportAsZip(List<String> ids, OutputStream target) {
        new Exports(this).zip(ids, target);
    }

    @Override
    public final AccessControl access() {
        return new OwnersControl(access.owner(), this, this::resealIndex);
    }

    @Override
    public final void drop() {
        access.owner().drop();
        access.local().cache().keepOnly(Set.of());
    }

    /** Reads all of a document, and fails if any of it is damaged. */
    public final void check(DocumentId id) {
        reader.checkOriginal(open(List.of(id.hex()), true, this::pinsOf).get(0));
    }

    /** Reads all of each earlier version, and says what is wrong with them. */
    protected final List<String> verifyVersions() {
        return reader.visit(versions.pins().values(), true, reader::checkOriginal).problems().stream()
                .map(problem -> "Earlier version " + problem)
                .toList();
    }

    /** In the order of the ids. If a document changes between finding its pin and fetching it, both are done again. */
    final List<OpenDocument> open(
            List<String> ids, boolean withText, Function<List<DocumentId>, Map<DocumentId, Pin>> pinning) {
        List<DocumentId> wanted = ids.stream().map(this::documentId).toList();
        for (Map<DocumentId, Pin> pins = pinning.apply(wanted); ; ) {
            requireAll(wanted, pins);
            Map<DocumentId, DocumentReader.Fetched> fetched = new HashMap<>();
            reader.fetchPinned(pins.values(), withText).forEachRemaining(each -> fetched.put(each.id(), each));
            Map<DocumentId, Pin> used = pins;
            if (fetched.values().stream().anyMatch(each -> each.fate() == DocumentReader.Fate.MISSING)) {
                pins = pinning.apply(wanted);
            }
            if (pins.equals(used)) {
                return wanted.stream()
                        .map(id -> requireNonNull(fetched.get(id)).require())
                        .toList();
            }
        }
    }

    private Map<DocumentId, Pin> liveOrEarlier(List<DocumentId> ids) {
        Map<DocumentId, Pin> pins = new HashMap<>(ids.isEmpty() ? Map.of() : pinsOf(ids));
        if (!pins.keySet().containsAll(ids)) {
            Map<DocumentId, Pin> earlier = versions.pins();
            ids.forEach(id -> pins.computeIfAbsent(id, earlier::get));
        }
        return pins;
    }

    private void requireAll(List<DocumentId> ids, Map<DocumentId, Pin> pins) {
        ids.stream().filter(id -> !pins.containsKey(id)).findFirst().ifPresent(id -> {
            throw noSuchDocument(id.hex());
        });
    }

    private Summary theOneNamed(String name, Holdings live) {
        List<Summary> found = live.withName(name);
        if (found.isEmpty()) {
            throw noSuchDocument(name);
        } else if (found.size() > 1) {
            throw new VeilsearchException("%s documents are named '%s'; give one of their ids: %s"
                    .formatted(
                            found.size(), name, found.stream().map(Summary::id).collect(Collectors.joining(", "))));
        }
        return found.get(0);
    }

    /** An id that a user gave. */
    protected final DocumentId documentId(String id) {
        if (!Ids.isId(requireNonNull(id, "The document's id is null"))) {
            throw noSuchDocument(id);
        }
        return new DocumentId(id);
    }

    protected final VeilsearchException noSuchDocument(String idOrName) {
        return new NoSuchDocumentException(
                "'" + name() + "' has no document '" + idOrName + "'; list or search it for names and ids");
    }
}
