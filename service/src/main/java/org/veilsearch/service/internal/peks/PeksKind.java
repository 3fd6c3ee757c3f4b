package org.veilsearch.service.internal.peks;

import io.swagger.v3.oas.annotations.Operation;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.PeksSearch;
import org.veilsearch.service.internal.access.Caller;
import org.veilsearch.service.internal.blob.Blob;
import org.veilsearch.service.internal.blob.BlobWriter;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.document.DocumentTable;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.kind.CollectionKind;
import org.veilsearch.service.internal.settings.Settings;
import org.veilsearch.service.internal.web.Binary;
import org.veilsearch.service.internal.web.HeapBudget;

/** Inboxes whose keywords are NTRU-PEKS tags. A search scans them all. */
@RestController
record PeksKind(TagPacks packs, DocumentTable documents, Blobs blobs, Settings settings) implements CollectionKind {

    /** Ranges are stripes of this many sequence numbers, which no repacking and no new document can shift. */
    private static final int STRIPE = 256;

    /** The heap that one match takes, as an id in a list. */
    private static final int CANDIDATE_BYTES = 80;

    @Override
    public String scheme() {
        return "peks";
    }

    @Override
    public boolean isInbox() {
        return true;
    }

    @Override
    public void requireSettings(Messages.NewCollection settings) {
        boolean manyWord = Arrays.equals(settings.serviceKey(), PeksSearch.manyWordMark());
        ServiceException.require(
                manyWord || (settings.serviceKey().length == 0 && settings.keywords() <= Limits.TAGS),
                "A peks inbox has many-word tags, or else no service key and up to " + Limits.TAGS
                        + " tags a document");
    }

    @Override
    public boolean takesAmendments(StoredCollection collection) {
        return packs.format(collection) instanceof ManyWordTags;
    }

    @Override
    public Intake intake(StoredCollection collection, int count) throws IOException {
        TagFormat format = packs.format(collection);
        BlobWriter blob = blobs.create();
        TagFormat.Writer tags = format.writer(blob, count);
        List<DocumentId> ids = new ArrayList<>();
        return new Intake() {
            @Override
            public byte[] add(DocumentUpload document) throws IOException {
                ids.addAll(Collections.nCopies(tags.add(document.tags()), new DocumentId(document.id())));
                return new byte[0];
            }

            @Override
            public Runnable finish() throws IOException {
                tags.finish();
                Blob written = blob.finish();
                return () -> packs.insert(collection, written, ids);
            }

            @Override
            public void close() throws IOException {
                blob.close();
            }
        };
    }

    @Override
    public void maintain(StoredCollection collection) throws IOException {
        packs.repack(collection);
    }

    @Override
    public void check(StoredCollection collection) {
        packs.list(collection).forEach(pack -> blobs.check(pack.blob()));
    }

    @Override
    public void requireScope(StoredCollection collection, byte[] scope) {
        packs.format(collection).requireTrapdoors(PeksSearch.decodeRequest(scope));
    }

    /** The scope's trapdoors test the documents' own tags, so it needs no upkeep as documents come and go. */
    @Override
    public Set<DocumentId> inScope(StoredCollection collection, byte[] scope, List<DocumentId> ids) {
        Set<DocumentId> wanted = new HashSet<>(ids);
        return new TagSelection(
                        packs,
                        collection,
                        packs.format(collection),
                        (index, slot) -> wanted.contains(index.document(slot)))
                .matches(PeksSearch.decodeRequest(scope), count -> {}).stream()
                        .flatMap(List::stream)
                        .collect(Collectors.toSet());
    }

    @Operation(
            summary =
                    "Find, for each trapdoor, the live documents with a matching tag, in one of several ranges or in all")
    @PostMapping(path = "/v1/collections/{name}/search/peks", consumes = Binary.TYPE, produces = Binary.TYPE)
    byte[] searchPeks(
            StoredCollection collection,
            Caller caller,
            HeapBudget.Account heap,
            @RequestParam(defaultValue = "0") int range,
            @RequestParam(defaultValue = "1") int ranges,
            @RequestBody byte[] request) {
        collection.requireScheme(scheme());
        Settings.Bounds limits = settings.limits();
        TagFormat format = packs.format(collection);
        List<byte[]> trapdoors = PeksSearch.decodeRequest(request);
        format.requireTrapdoors(trapdoors);
        caller.grant().ifPresent(grant -> requireGranted(request, grant.scope()));
        ServiceException.require(range >= 0 && range < ranges, "The range is from 0 to one less than ranges");
        if (ranges > limits.ranges() || trapdoors.size() > limits.terms()) {
            throw new ServiceException(
                    ErrorCode.QUERY_TOO_BROAD,
                    "A search has up to " + limits.ranges() + " ranges and " + limits.terms()
                            + " terms here; use fewer");
        }
        List<List<DocumentId>> matches = new TagSelection(
                        packs, collection, format, (index, slot) -> index.sequence(slot) / STRIPE % ranges == range)
                .matches(trapdoors, count -> admitCandidates(count, heap));
        Set<DocumentId> live = documents.liveAmong(
                collection, matches.stream().flatMap(List::stream).distinct().toList());
        return PeksSearch.encodeReply(matches.stream()
                .map(ids ->
                        ids.stream().filter(live::contains).map(DocumentId::hex).toList())
                .toList());
    }

    private void admitCandidates(long count, HeapBudget.Account heap) {
        if (count > Math.min(settings.limits().candidates(), heap.mostBytes() / CANDIDATE_BYTES)) {
            throw new ServiceException(
                    ErrorCode.QUERY_TOO_BROAD, "The search has too many candidates; use rarer words, or more ranges");
        }
        heap.hold(count * CANDIDATE_BYTES);
    }

    private static void requireGranted(byte[] request, byte[] scope) {
        List<byte[]> granted = PeksSearch.decodeRequest(scope);
        for (byte[] asked : PeksSearch.decodeRequest(request)) {
            if (granted.stream().noneMatch(each -> MessageDigest.isEqual(each, asked))) {
                throw new ServiceException(
                        ErrorCode.FORBIDDEN, "A trapdoor is not among the grant's; ask the owner for its keyword");
            }
        }
    }
}
