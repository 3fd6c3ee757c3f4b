package org.veilsearch.sdk.internal.hxt;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.lists.Dictionary;
import org.veilsearch.sdk.internal.lists.ListFormat;
import org.veilsearch.sdk.internal.lists.ListScheme;
import org.veilsearch.sdk.internal.lists.Lookup;
import org.veilsearch.sdk.internal.segment.SegmentFormat;
import org.veilsearch.sdk.internal.segment.SegmentKind;
import org.veilsearch.search.HxtKey;
import org.veilsearch.search.Postings;
import org.veilsearch.search.Search;
import org.veilsearch.search.Setup;

/** HXT answers only conjunctions, so a lookup is one for the required terms and one more for each optional term. */
public final class HxtKind extends SegmentKind implements ListScheme {
    @Override
    protected SegmentFormat format(Access access, int localBytes) {
        return new ListFormat(access, this, localBytes);
    }

    /** About a million pairs, and an index of about 550 MB. */
    @Override
    public long maxWeight() {
        return 1_400_000;
    }

    @Override
    public int checkBytes() {
        return 0;
    }

    @Override
    public Encrypted encrypt(Postings postings) {
        Setup<HxtKey> setup = HxtKey.setup(postings);
        return new Encrypted(setup, setup.key().encode(), (term, documents) -> new byte[0]);
    }

    @Override
    public RunningLookups start(SecretBytes indexKey, Dictionary dictionary, List<Lookup> lookups) {
        HxtKey key = HxtKey.decode(indexKey);
        List<List<Search<int[]>>> searches = lookups.stream()
                .map(lookup -> start(key, dictionary.count(lookup.term()), lookup))
                .toList();
        return new RunningLookups(
                searches.stream().flatMap(List::stream).toList(),
                () -> searches.stream().map(HxtKind::answer).toList());
    }

    private static List<Search<int[]>> start(HxtKey key, int count, Lookup lookup) {
        Stream<List<String>> withOptional = lookup.optional().stream()
                .map(term -> Stream.concat(lookup.required().stream(), Stream.of(term))
                        .toList());
        return Stream.concat(Stream.of(lookup.required()), withOptional)
                .map(further -> key.search(lookup.term(), count, further))
                .toList();
    }

    private static Lookup.Answer answer(List<Search<int[]>> searches) {
        List<BitSet> found =
                searches.stream().map(search -> Lookup.setOf(search.result())).toList();
        return new Lookup.Answer(found.get(0), found.subList(1, found.size()));
    }
}
