package org.veilsearch.sdk.internal.lists;

import java.util.List;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.pages.PagedInput;
import org.veilsearch.sdk.internal.pages.SealedFile;
import org.veilsearch.sdk.internal.segment.DocumentTable;
import org.veilsearch.sdk.internal.segment.FirstFormat;
import org.veilsearch.sdk.internal.segment.Segment;
import org.veilsearch.sdk.internal.segment.View;

/**
 * One segment of posting lists, open for one operation. A small one has a dictionary with its lists, and the client
 * searches it. A remote one has a dictionary, its lists apart, and last an index that the service searches.
 */
record ListSegment(Access access, View view, Segment segment, Dictionary dictionary) {
    static final String FORMAT = "lists-2";
    private static final int DICTIONARY = 1;
    private static final int LISTS = 2;

    /** Brings all dictionaries into the cache first, whatever the query. */
    static List<ListSegment> openAll(Access access, View view) {
        view.fetchAll(segment -> List.of(segment.object(DICTIONARY)));
        return view.segments().stream()
                .map(segment -> open(access, view, segment))
                .toList();
    }

    static ListSegment open(Access access, View view, Segment segment) {
        SealedFile file = switch (segment.format()) {
            case FORMAT -> view.files().stored(segment, DICTIONARY);
            case FirstFormat.NAME ->
                view.files().derived(segment, "terms", new FirstFormatLists(access, segment)::writeDictionary);
            default ->
                throw new NewerFormatException("'" + access.profile().name() + "' has a segment of the format "
                        + segment.format() + ", of a later release; upgrade Veilsearch");
        };
        return new ListSegment(access, view, segment, new Dictionary(file.content()));
    }

    static boolean isRemote(Segment segment) {
        return segment.formatKey().length() > 0;
    }

    ObjectId index() {
        return segment.object(segment.objects().size() - 1).id();
    }

    DocumentTable table() {
        return view.table(segment);
    }

    /** Those of a remote segment are downloaded now. */
    PlainLists lists() {
        PagedInput content = dictionary.rest();
        if (isRemote(segment)) {
            content = segment.format().equals(FORMAT)
                    ? view.files().stored(segment, LISTS).content()
                    : view.files()
                            .derived(segment, "lists", new FirstFormatLists(access, segment)::writeLists)
                            .content();
        }
        return new PlainLists(dictionary, content.expect(PlainLists.FORMAT), segment.documents());
    }
}
