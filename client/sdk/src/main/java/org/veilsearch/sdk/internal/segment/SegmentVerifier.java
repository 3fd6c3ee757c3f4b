package org.veilsearch.sdk.internal.segment;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.Tally;
import org.veilsearch.sdk.internal.http.CollectionApi;

/** Checks the service's copy of every object of a collection, and that each segment indexes what its texts say. */
record SegmentVerifier(Access access, SegmentFormat format, DocumentReader reader) {
    Tally verify(View view) {
        Tally tally = new Tally();
        for (Segment segment : view.segments()) {
            boolean intact =
                    attempt(tally, segment, () -> segment.objects().forEach(each -> checkObject(segment, each)));
            Runnable check = () -> checkDocuments(view, segment, intact, tally);
            // The documents of a damaged segment are worth checking too, but its damage is reported already.
            attempt(intact ? tally : new Tally(), segment, check);
        }
        return tally;
    }

    private void checkObject(Segment segment, StoredObject object) {
        if (object.digest().isEmpty()) {
            FirstFormat.check(access, segment, object.id());
        } else if (!object.hasDigest(access.api().hashSegmentObject(object.id()))) {
            throw SegmentDownload.damaged();
        }
    }

    private void checkDocuments(View view, Segment segment, boolean withIndex, Tally tally) {
        DocumentTable table = view.table(segment);
        Map<DocumentId, Integer> numbers = new HashMap<>();
        segment.live().stream()
                .forEach(number -> numbers.put(table.document(number).documentId(), number));
        BiPredicate<Integer, IndexedDocument> isIndexed =
                withIndex ? format.checker(view, segment) : (number, document) -> true;
        tally.add(reader.visit(view.pins(segment), true, document -> {
            reader.checkOriginal(document);
            if (!isIndexed.test(
                    requireNonNull(numbers.get(document.summary().documentId())),
                    IndexedDocument.of(access.analyser(), document))) {
                throw new DamagedDataException(
                        "The index has other words for it than its text has; " + Manifest.WAY_OUT);
            }
        }));
    }

    private static boolean attempt(Tally tally, Segment segment, Runnable check) {
        try {
            check.run();
            return true;
        } catch (DamagedDataException e) {
            tally.report("Segment " + segment.id(), e);
        } catch (ServiceException e) {
            if (!CollectionApi.isRefusal(e, ErrorCode.UNKNOWN_OBJECT)) {
                throw e;
            }
            tally.report("Segment " + segment.id() + ": The service has lost one of its objects; " + Manifest.WAY_OUT);
        }
        return false;
    }
}
