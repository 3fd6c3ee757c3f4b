package org.veilsearch.service.internal.segment;

import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpRange;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.service.internal.access.Caller;
import org.veilsearch.service.internal.blob.Blob;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.kind.CollectionKinds;
import org.veilsearch.service.internal.web.Binary;
import org.veilsearch.service.internal.web.BodyLimit;
import org.veilsearch.web.internal.Refusal;

@RestController
@RequestMapping("/v1/collections/{name}")
record SegmentRoutes(CollectionKinds kinds, SegmentObjects objects, Manifests manifests, Blobs blobs) {
    @Operation(summary = "Store a segment's object under a lease, until a commit adds it")
    @PutMapping(path = "/segments/{id}", consumes = Binary.TYPE)
    Messages.Receipt putSegmentObject(
            StoredCollection collection,
            Caller caller,
            @PathVariable String id,
            @RequestParam String lease,
            HttpServletRequest request)
            throws IOException {
        Blob blob = objects.store(
                segmented(collection),
                caller,
                new ObjectId(id),
                new LeaseId(lease),
                BodyLimit.length(request),
                request.getInputStream());
        return new Messages.Receipt(blob.size(), blob.checksum());
    }

    @Operation(summary = "Stream a segment's object, or one range of it, so that a download can resume")
    @GetMapping(path = "/segments/{id}", produces = Binary.TYPE)
    void getSegmentObject(
            StoredCollection collection,
            @PathVariable String id,
            @RequestHeader(name = HttpHeaders.RANGE, defaultValue = "") String range,
            HttpServletResponse response)
            throws IOException {
        Blob blob = objects.require(segmented(collection), new ObjectId(id));
        response.setHeader(HttpHeaders.ACCEPT_RANGES, "bytes");
        List<HttpRange> ranges = parse(range);
        if (ranges.size() == 1) {
            sendPart(blob, ranges.get(0), response);
        } else {
            Binary.send(blobs.open(blob.id(), 0, blob.size()), response);
        }
    }

    @Operation(summary = "Get the sealed manifest, unless the commit that the client knows is still the newest")
    @GetMapping("/manifest")
    Messages.ManifestState getManifest(StoredCollection collection, @RequestParam(defaultValue = "") String known) {
        return manifests.read(segmented(collection), known.isEmpty() ? known : Ids.require(known));
    }

    @Operation(summary = "Replace the manifest by compare-and-swap, adding and releasing objects")
    @PutMapping("/manifest")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void commitManifest(StoredCollection collection, @RequestBody Messages.Commit commit) {
        manifests.commit(segmented(collection), commit);
    }

    private void sendPart(Blob blob, HttpRange range, HttpServletResponse response) throws IOException {
        long first = range.getRangeStart(blob.size());
        long last = range.getRangeEnd(blob.size());
        if (first > last) {
            response.setHeader(HttpHeaders.CONTENT_RANGE, "bytes */" + blob.size());
            throw new Refusal(
                    HttpStatus.REQUESTED_RANGE_NOT_SATISFIABLE.value(),
                    ErrorCode.INVALID_REQUEST.wireName(),
                    "The object has " + blob.size() + " bytes; ask for a range that starts within them");
        }
        Blobs.Range part = blobs.open(blob.id(), first, last - first + 1);
        response.setStatus(HttpStatus.PARTIAL_CONTENT.value());
        response.setHeader(HttpHeaders.CONTENT_RANGE, "bytes " + first + "-" + last + "/" + blob.size());
        Binary.send(part, response);
    }

    private static List<HttpRange> parse(String range) {
        try {
            return HttpRange.parseRanges(range);
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid("The Range header cannot be read; send one such as bytes=1000-");
        }
    }

    private StoredCollection segmented(StoredCollection collection) {
        kinds.require(collection, false);
        return collection;
    }
}
