package org.veilsearch.sdk.internal.segment;

import java.security.MessageDigest;
import java.util.List;
import java.util.SplittableRandom;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.Tally;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.text.Analyser;

/** Checks the service's copy of every object of a collection, and that each segment indexes what its texts say. */
record Auditor(Access access, SegmentStore store, DocumentReader reader) {
    Report verify(View view) {
        Tally tally = new Tally();
        for (Segment segment : view.segments()) {
            attempt(tally, segment, () -> checkIndex(segment));
            attempt(tally, segment, () -> checkDocuments(segment, tally));
        }
        return tally;
    }

    private void checkIndex(Segment segment) {
        Segment.Remote remote = segment.remote();
        if (remote != null
                && !MessageDigest.isEqual(remote.indexDigest(), access.api().segmentObjectDigest(remote.index()))) {
            throw new DamagedDataException("Its index is not the one that was stored; reindex the collection");
        }
    }

    private void checkDocuments(Segment segment, Tally tally) {
        SegmentTable table = store.fetchTable(segment);
        Analyser analyser = access.analyser();
        long[] indexed = new long[segment.documents()];
        boolean listsOpen = attempt(tally, segment, () -> sumTerms(store.lists(segment, table), indexed));
        List<String> ids = segment.live().stream()
                .mapToObj(number -> table.document(number).id())
                .toList();
        tally.add(reader.visit(ids, true, document -> {
            reader.checkOriginal(document);
            long written = IndexTerms.of(analyser, document.record().metadata(), document.text()).terms().stream()
                    .mapToLong(Auditor::hash)
                    .sum();
            if (listsOpen
                    && written != indexed[table.withId(document.summary().id()).get(0)]) {
                throw new DamagedDataException(
                        "The index has other words for it than its text has; reindex the collection");
            }
        }));
    }

    /** A sum of hashes for each document. Both sides are authenticated, so it only has to catch faults. */
    private static void sumTerms(PlainLists lists, long[] sums) {
        for (int index = 0; index < lists.dictionary().size(); index++) {
            long hash = hash(lists.dictionary().termAt(index));
            for (int number : lists.at(index)) {
                sums[number] += hash;
            }
        }
    }

    private static long hash(String term) {
        return new SplittableRandom(term.hashCode()).nextLong();
    }

    private static boolean attempt(Tally tally, Segment segment, Runnable check) {
        try {
            check.run();
            return true;
        } catch (DamagedDataException e) {
            tally.report("Segment " + segment.id() + ": " + e.getMessage());
        } catch (ServiceException e) {
            if (!CollectionApi.isRefusal(e, ErrorCode.UNKNOWN_OBJECT)) {
                throw e;
            }
            tally.report(
                    "Segment " + segment.id() + ": The service has lost one of its objects; reindex the collection");
        }
        return false;
    }
}
