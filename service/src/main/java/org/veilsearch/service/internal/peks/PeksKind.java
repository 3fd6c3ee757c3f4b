package org.veilsearch.service.internal.peks;

import io.swagger.v3.oas.annotations.Operation;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.peks.CompactTag;
import org.veilsearch.peks.NtruParameters;
import org.veilsearch.peks.TagPack;
import org.veilsearch.peks.Trapdoor;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.ErrorCode;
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
    static final NtruParameters PARAMETERS = NtruParameters.N1024;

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
    public Intake intake(StoredCollection collection, int count) throws IOException {
        BlobWriter blob = blobs.create();
        TagPack.Writer tags = new TagPack.Writer(blob, PARAMETERS, count * collection.keywords());
        List<DocumentId> ids = new ArrayList<>();
        return new Intake() {
            @Override
            public byte[] add(DocumentUpload document) throws IOException {
                ServiceException.require(
                        document.tags().size() == collection.keywords(),
                        "Each document of this inbox carries " + collection.keywords() + " tags");
                for (byte[] encoded : document.tags()) {
                    CompactTag tag = CompactTag.decode(encoded);
                    requireParameters(tag.parameters());
                    tags.add(tag);
                }
                ids.add(new DocumentId(document.id()));
                return new byte[0];
            }

            @Override
            public Runnable finish() {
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
    public void requireScope(byte[] scope) {
        trapdoors(scope);
    }

    /** The scope's trapdoors test the documents' own tags, so it needs no upkeep as documents come and go. */
    @Override
    public Set<DocumentId> inScope(StoredCollection collection, byte[] scope, List<DocumentId> ids) {
        Set<DocumentId> wanted = new HashSet<>(ids);
        return new TagSelection(packs, collection, (index, slot) -> wanted.contains(index.document(slot)))
                .matches(trapdoors(scope), count -> {}).stream()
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
        List<Trapdoor> trapdoors = trapdoors(request);
        caller.grant().ifPresent(grant -> requireGranted(request, grant.scope()));
        ServiceException.require(range >= 0 && range < ranges, "The range is from 0 to one less than ranges");
        if (ranges > limits.ranges() || trapdoors.size() > limits.terms()) {
            throw new ServiceException(
                    ErrorCode.QUERY_TOO_BROAD,
                    "A search has up to " + limits.ranges() + " ranges and " + limits.terms()
                            + " terms here; use fewer");
        }
        List<List<DocumentId>> matches = new TagSelection(
                        packs, collection, (index, slot) -> index.sequence(slot) / STRIPE % ranges == range)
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

    private static List<Trapdoor> trapdoors(byte[] request) {
        List<Trapdoor> trapdoors =
                PeksSearch.decodeRequest(request).stream().map(Trapdoor::decode).toList();
        trapdoors.forEach(trapdoor -> requireParameters(trapdoor.parameters()));
        return trapdoors;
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

    private static void requireParameters(NtruParameters given) {
        ServiceException.require(given == PARAMETERS, "Inboxes use the parameter set " + PARAMETERS + ", not " + given);
    }
}
