package org.veilsearch.service.internal.peks;

import io.swagger.v3.oas.annotations.Operation;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.peks.CompactTag;
import org.veilsearch.peks.NtruParameters;
import org.veilsearch.peks.TagPack;
import org.veilsearch.peks.TagScanner;
import org.veilsearch.peks.Trapdoor;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.PeksSearch;
import org.veilsearch.service.internal.ServiceException;
import org.veilsearch.service.internal.access.AccessRules;
import org.veilsearch.service.internal.access.Addressed;
import org.veilsearch.service.internal.blob.Blob;
import org.veilsearch.service.internal.blob.BlobWriter;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.collection.CollectionKind;
import org.veilsearch.service.internal.document.DocumentTable;
import org.veilsearch.service.internal.web.Binary;

/** Inboxes whose keywords are NTRU-PEKS tags. A search scans them all. */
@RestController
final class PeksKind implements CollectionKind {
    static final NtruParameters PARAMETERS = NtruParameters.N1024;

    private final Addressed addressed;
    private final TagPacks packs;
    private final DocumentTable documents;
    private final Blobs blobs;

    PeksKind(Addressed addressed, TagPacks packs, DocumentTable documents, Blobs blobs) {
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
        int keywords = collection.keywords();
        List<String> tested = new ArrayList<>();
        List<TagPack> tags = new ArrayList<>();
        for (TagPacks.Pack pack : packs.list(collection)) {
            TagPack opened = null;
            for (int slot = 0; slot < pack.size(); slot++) {
                if (wanted.contains(pack.document(slot))) {
                    opened = opened == null ? packs.open(pack) : opened;
                    tested.add(pack.document(slot));
                    tags.add(opened.slice(slot * keywords, keywords));
                }
            }
        }
        return new TagScanner(trapdoors(scope))
                .scan(tags).stream()
                        .flatMapToInt(BitSet::stream)
                        .mapToObj(tag -> tested.get(tag / keywords))
                        .collect(Collectors.toSet());
    }

    @Operation(summary = "Find, for each trapdoor, the live documents with a matching tag")
    @PostMapping(path = "/v1/collections/{name}/search/peks", consumes = Binary.TYPE, produces = Binary.TYPE)
    byte[] searchPeks(@PathVariable String name, @RequestBody byte[] request) {
        StoredCollection collection = addressed.collection(name, scheme());
        List<Trapdoor> trapdoors = trapdoors(request);
        AccessRules.caller().grant().ifPresent(grant -> requireGranted(request, grant.scope()));
        List<TagPacks.Pack> stored = packs.list(collection);
        List<List<String>> matches = new TagScanner(trapdoors)
                .scan(stored.stream().map(packs::open).toList()).stream()
                        .map(tags -> documentsOf(tags, stored, collection.keywords()))
                        .toList();
        Set<String> live = documents.liveAmong(
                collection, matches.stream().flatMap(List::stream).distinct().toList());
        return PeksSearch.encodeReply(matches.stream()
                .map(ids -> ids.stream().filter(live::contains).toList())
                .toList());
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

    private static List<String> documentsOf(BitSet tags, List<TagPacks.Pack> packs, int keywords) {
        List<String> ids = new ArrayList<>();
        int first = 0;
        for (TagPacks.Pack pack : packs) {
            int end = first + pack.size() * keywords;
            tags.get(first, end).stream()
                    .map(tag -> tag / keywords)
                    .distinct()
                    .forEach(slot -> ids.add(pack.document(slot)));
            first = end;
        }
        return ids;
    }

    private static void requireParameters(NtruParameters given) {
        ServiceException.require(given == PARAMETERS, "Inboxes use the parameter set " + PARAMETERS + ", not " + given);
    }
}
