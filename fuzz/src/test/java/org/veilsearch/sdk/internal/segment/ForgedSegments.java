package org.veilsearch.sdk.internal.segment;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.fuzz.Forgery;
import org.veilsearch.fuzz.Offline;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentReply;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.http.Body;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.KeyWrap;
import org.veilsearch.sdk.internal.keys.OwnerKeyWrap;
import org.veilsearch.sdk.internal.keys.Profile;
import org.veilsearch.sdk.internal.pages.PageWriter;
import org.veilsearch.sdk.internal.pages.PagedInput;
import org.veilsearch.sdk.internal.state.LocalState;

/** A recipient whose service has whatever segment a fuzzer makes, with the right digests. */
final class ForgedSegments extends CollectionApi implements Access {
    final Map<ObjectId, byte[]> objects = new HashMap<>();
    private final Set<ObjectId> seeds = new HashSet<>();
    private final Profile profile;
    private final LocalState.OfCollection local = Offline.state(null).of(Forgery.ID);

    ForgedSegments(Profile profile) {
        super(null, profile.name(), null);
        this.profile = profile;
    }

    /** A segment as the product writes it. */
    Segment write(SegmentFormat format, List<Summary> documents) {
        try (SegmentWriter writer = new SegmentWriter(this, format)) {
            documents.forEach(
                    each -> writer.add(IndexedDocument.of(analyser(), DocumentRecord.of(each), "gas prices 東京", null)));
            Segment segment = writer.flush().get(0).segment();
            seeds.addAll(objects.keySet());
            return segment;
        }
    }

    byte[] content(Segment segment, int index) {
        try (View view = new View(this, List.of(segment))) {
            PagedInput in = view.files().stored(segment, index).content();
            return in.bytesAt(0, in.length());
        }
    }

    Segment withContent(Segment segment, int index, byte[] content) {
        ObjectId id = ObjectId.random();
        ByteArrayOutputStream sealed = new ByteArrayOutputStream();
        try (OutputStream out = new PageWriter(sealed, segment.key(), profile.id() + "/" + id)) {
            out.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return with(segment, index, store(id, sealed.toByteArray()));
    }

    /** The object keeps its id, to which its pages are bound. */
    Segment withSealed(Segment segment, int index, byte[] sealed) {
        return with(segment, index, store(segment.object(index).id(), sealed));
    }

    StoredObject store(ObjectId id, byte[] bytes) {
        objects.put(id, bytes);
        return new StoredObject(
                id, bytes.length, HexFormat.of().formatHex(Primitives.sha256().digest(bytes)));
    }

    /** Does with the segment all that a client does by itself. */
    void use(SegmentFormat format, Segment segment) {
        local.cache().keepOnly(Set.of());
        try (View view = new View(this, List.of(segment));
                SegmentWriter merged = new SegmentWriter(this, format)) {
            view.documents(segment).forEach(document -> view.withName(document.name()));
            format.vocabulary(view).complete("g", 10);
            if (segment.formatKey().length() == 0) {
                format.search(
                        view,
                        Query.parse("(gas OR pri*) -oil after:2001 gass"),
                        SearchOptions.defaults().withSnippets(false));
            }
            format.checker(view, segment);
            if (!segment.format().equals(FirstFormat.NAME)) {
                merged.addLive(view, segment);
                merged.flush();
            }
        } finally {
            objects.keySet().retainAll(seeds);
        }
    }

    SearchResult search(SegmentFormat format, Segment segment, Query query) {
        try (View view = new View(this, List.of(segment))) {
            return format.search(view, query, SearchOptions.defaults().withSnippets(false));
        }
    }

    @Override
    public List<DocumentReply> readDocuments(List<DocumentId> ids, boolean withText, long budgetBytes) {
        return Collections.nCopies(ids.size(), DocumentReply.without(DocumentReply.State.MISSING));
    }

    private static Segment with(Segment segment, int index, StoredObject object) {
        List<StoredObject> changed = new ArrayList<>(segment.objects());
        changed.set(index, object);
        return new Segment(
                segment.format(),
                changed,
                segment.key(),
                segment.formatKey(),
                segment.documents(),
                segment.weight(),
                segment.removed(),
                segment.removedSince());
    }

    @Override
    public void putSegmentObject(ObjectId id, LeaseId lease, Body object) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            object.content().writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        objects.put(id, out.toByteArray());
    }

    @Override
    public byte[] segmentObject(ObjectId id) {
        return Optional.ofNullable(objects.get(id))
                .orElseThrow(() -> new VeilsearchException("There is no such object"));
    }

    @Override
    public InputStream openSegmentObject(ObjectId id, long from) {
        return new ByteArrayInputStream(segmentObject(id), (int) from, Integer.MAX_VALUE - (int) from);
    }

    @Override
    public CollectionApi api() {
        return this;
    }

    @Override
    public Profile profile() {
        return profile;
    }

    @Override
    public LocalState.OfCollection local() {
        return local;
    }

    @Override
    public SecretBytes schemeKey() {
        return Offline.schemeKey(profile.scheme());
    }

    @Override
    public KeyWrap.Opener opener() {
        return new OwnerKeyWrap(Forgery.KEY);
    }

    @Override
    public SecretBytes searchKey(Epoch.Id epoch) {
        return Forgery.KEY;
    }

    @Override
    public boolean isOwner() {
        return false;
    }

    @Override
    public OwnerAccess owner() {
        throw new VeilsearchException("A recipient only reads");
    }
}
