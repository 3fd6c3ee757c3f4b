package org.veilsearch.service.internal.peks;

import io.swagger.v3.oas.annotations.Operation;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.peks.CompactTag;
import org.veilsearch.peks.NtruParameters;
import org.veilsearch.peks.TagPack;
import org.veilsearch.peks.Trapdoor;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.PeksSearch;
import org.veilsearch.service.internal.access.AccessRules;
import org.veilsearch.service.internal.access.Addressed;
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
final class PeksKind implements CollectionKind {
    static final NtruParameters PARAMETERS = NtruParameters.N1024;

    /** Ranges are stripes of this many sequence numbers, which no repacking and no new document can shift. */
    private static final int STRIPE = 256;

    private final Settings.Bounds limits;
    private static final int CANDIDATE_BYTES = 80;

    private final Addressed addressed;
    private final TagPacks packs;
    private final DocumentTable documents;
    private final Blobs blobs;

    PeksKind(Addressed addressed, TagPacks packs, DocumentTable documents, Blobs blobs, Settings settings) {
        this.limits = settings.limits();
        this.addressed = addressed;
        this.packs = packs;
        this.documents = documents;
        this.blobs = blobs;
    }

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
        List<String> ids = new ArrayList<>();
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
                ids.add(document.id());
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

    /** It tests the documents' own tags, so the scope needs no upkeep as documents come and go. */
    @Override
    public Set<String> inScope(StoredCollection collection, byte[] scope, List<String> ids) {
        Set<String> wanted = new HashSet<>(ids);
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
            @PathVariable String name,
            @RequestParam(defaultValue = "0") int range,
            @RequestParam(defaultValue = "1") int ranges,
            @RequestBody byte[] request) {
        StoredCollection collection = addressed.collection(name, scheme());
        List<Trapdoor> trapdoors = trapdoors(request);
        AccessRules.caller().grant().ifPresent(grant -> requireGranted(request, grant.scope()));
        ServiceException.require(range >= 0 && range < ranges, "The range is from 0 to one less than ranges");
        if (ranges > limits.ranges() || trapdoors.size() > limits.terms()) {
            throw new ServiceException(
                    ErrorCode.QUERY_TOO_BROAD,
                    "A search has up to " + limits.ranges() + " ranges and " + limits.terms()
                            + " terms here; use fewer");
        }
        List<List<String>> matches = new TagSelection(
                        packs, collection, (index, slot) -> index.sequence(slot) / STRIPE % ranges == range)
                .matches(trapdoors, this::admitCandidates);
        Set<String> live = documents.liveAmong(
                collection, matches.stream().flatMap(List::stream).distinct().toList());
        return PeksSearch.encodeReply(matches.stream()
                .map(ids -> ids.stream().filter(live::contains).toList())
                .toList());
    }

    private void admitCandidates(long count) {
        HeapBudget.Account heap = HeapBudget.current();
        if (count > Math.min(limits.candidates(), heap.mostBytes() / CANDIDATE_BYTES)) {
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
