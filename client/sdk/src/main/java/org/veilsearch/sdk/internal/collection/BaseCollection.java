package org.veilsearch.sdk.internal.collection;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.AccessControl;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.NoSuchDocumentException;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.StoredDocument;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.add.Outcomes;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.Exporter;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.sharing.OwnersControl;

/** What all kinds of collection do alike. */
public abstract class BaseCollection implements DocumentCollection {
    protected final Access access;
    protected final DocumentReader reader;

    protected BaseCollection(Access access) {
        this.access = access;
        this.reader = access.reader();
    }

    /** The live documents with this id or name. */
    protected abstract List<Summary> named(String idOrName);

    /** The ids of all live documents. */
    protected abstract List<DocumentId> ids();

    protected abstract boolean isLive(DocumentId id);

    /** What users see of a document. */
    protected Summary describe(OpenDocument document) {
        return document.summary();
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
        List<Summary> found = named(idOrName);
        if (found.isEmpty()) {
            throw noSuchDocument(idOrName);
        } else if (found.size() > 1) {
            throw new VeilsearchException("%s documents are named '%s'; give one of their ids: %s"
                    .formatted(
                            found.size(),
                            idOrName,
                            found.stream().map(Summary::id).collect(Collectors.joining(", "))));
        }
        return found.get(0);
    }

    @Override
    public final void get(String id, OutputStream target) {
        try {
            reader.copyOriginal(open(id, false), target);
        } catch (IOException e) {
            throw new VeilsearchException(
                    "The document cannot be written: " + DurableFiles.reason(e) + "; check the target", e);
        }
    }

    @Override
    public StoredDocument read(String id) {
        OpenDocument document = open(id, true);
        return new ReadDocument(
                describe(document), document.text(), document.record().storedFields());
    }

    @Override
    public final Report export(Path folder, ProgressListener listener) {
        Exporter exporter = new Exporter(folder, reader);
        List<DocumentId> ids = ids();
        return reader.telling(listener, ids.size()).visit(ids, false, exporter::write);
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
        reader.checkOriginal(reader.fetch(List.of(id), true).next().require());
    }

    private OpenDocument open(String id, boolean withText) {
        if (!isLive(documentId(id))) {
            throw noSuchDocument(id);
        }
        return reader.fetch(List.of(documentId(id)), withText).next().require();
    }

    /** An id that a user gave. */
    protected final DocumentId documentId(String id) {
        if (!Ids.isId(id)) {
            throw noSuchDocument(id);
        }
        return new DocumentId(id);
    }

    protected final VeilsearchException noSuchDocument(String idOrName) {
        return new NoSuchDocumentException(
                "'" + name() + "' has no document '" + idOrName + "'; list or search it for names and ids");
    }
}
