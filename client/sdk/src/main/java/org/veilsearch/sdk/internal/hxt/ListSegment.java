package org.veilsearch.sdk.internal.hxt;

import java.util.Arrays;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.pages.PagedInput;
import org.veilsearch.sdk.internal.pages.SealedFile;
import org.veilsearch.sdk.internal.segment.DocumentTable;
import org.veilsearch.sdk.internal.segment.FirstFormat;
import org.veilsearch.sdk.internal.segment.Segment;
import org.veilsearch.sdk.internal.segment.View;
import org.veilsearch.sdk.internal.segment.Vocabulary;

/**
 * One segment of posting lists, open for one operation. A small one has a dictionary with its lists, and the client
 * searches it. A remote one has a dictionary, its lists apart, and last an index that the service searches.
 */
record ListSegment(Access access, View view, Segment segment, Dictionary dictionary) implements Vocabulary.Source {
    static final String FORMAT = "lists-2";
    private static final int DICTIONARY = 1;
    private static final int LISTS = 2;

    /** Whatever the query, it first fetches all dictionaries, and the lists that say which words only removed documents have. */
    static List<ListSegment> openAll(Access access, View view) {
        view.fetchAll(segment -> List.of(segment.object(DICTIONARY)));
        List<ListSegment> all = view.segments().stream()
                .map(segment -> open(access, view, segment))
                .toList();
        all.stream().filter(each -> !each.segment.removed().isEmpty()).forEach(ListSegment::lists);
        return all;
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

    static boolean hasAddedTerms(Segment segment) {
        return segment.format().equals(FORMAT);
    }

    @Override
    public int count(String term) {
        int index = dictionary.indexOf(term);
        return index < 0 ? 0 : liveCount(index);
    }

    @Override
    public void visitFrom(String lowest, Vocabulary.Visitor visitor) {
        for (int index = dictionary.firstFrom(new BytesRef(lowest)); index < dictionary.size(); index++) {
            int at = index;
            if (!visitor.visit(dictionary.termAt(at), () -> liveCount(at))) {
                return;
            }
        }
    }

    /** It tries each word in turn, and so only those with the same first letter. */
    @Override
    public void visitSimilar(Vocabulary.Spellings spellings, Vocabulary.Visitor visitor) {
        String first = Character.toString(spellings.similar().word().codePointAt(0));
        visitFrom(
                first,
                (term, count) ->
                        term.startsWith(first) && (!spellings.similar().accepts(term) || visitor.visit(term, count)));
    }

    private int liveCount(int index) {
        return segment.removed().isEmpty()
                ? dictionary.countAt(index)
                : (int) Arrays.stream(lists().at(index))
                        .filter(number -> !segment.removed().get(number))
                        .count();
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
