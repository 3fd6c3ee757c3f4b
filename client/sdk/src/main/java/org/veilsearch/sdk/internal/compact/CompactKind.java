package org.veilsearch.sdk.internal.compact;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.lists.Dictionary;
import org.veilsearch.sdk.internal.lists.ListFormat;
import org.veilsearch.sdk.internal.lists.ListScheme;
import org.veilsearch.sdk.internal.lists.Lookup;
import org.veilsearch.sdk.internal.segment.SegmentFormat;
import org.veilsearch.sdk.internal.segment.SegmentKind;
import org.veilsearch.search.CompactKey;
import org.veilsearch.search.Postings;
import org.veilsearch.search.Search;
import org.veilsearch.search.Setup;

/** The compact scheme tests required and optional terms alike, so the service cannot tell AND from NOT. */
public final class CompactKind extends SegmentKind implements ListScheme {
    @Override
    protected SegmentFormat format(Access access, int localBytes) {
        return new ListFormat(access, this, localBytes);
    }

    /** About two million pairs, and an index of about 40 MB. */
    @Override
    public long maxWeight() {
        return 2_500_000;
    }

    @Override
    public int checkBytes() {
        return CompactKey.MAC_BYTES;
    }

    @Override
    public Encrypted encrypt(Postings postings) {
        Setup<CompactKey> setup = CompactKey.setup(postings);
        return new Encrypted(setup, setup.key().encode(), setup.key()::listMac);
    }

    @Override
    public RunningLookups start(SecretBytes indexKey, Dictionary dictionary, List<Lookup> lookups) {
        Search<List<CompactKey.Found>> search = CompactKey.decode(indexKey)
                .search(lookups.stream()
                        .map(lookup -> new CompactKey.Lookup(
                                lookup.term(),
                                dictionary.count(lookup.term()),
                                dictionary.check(lookup.term()),
                                Stream.concat(lookup.required().stream(), lookup.optional().stream())
                                        .toList()))
                        .toList());
        return new RunningLookups(
                List.of(search),
                () -> IntStream.range(0, lookups.size())
                        .mapToObj(i -> answer(
                                lookups.get(i).required().size(),
                                search.result().get(i)))
                        .toList());
    }

    private static Lookup.Answer answer(int required, CompactKey.Found found) {
        List<BitSet> further = found.withFurther().stream().map(Lookup::setOf).toList();
        BitSet matches = Lookup.setOf(found.documents());
        further.subList(0, required).forEach(matches::and);
        List<BitSet> withOptional = further.subList(required, further.size());
        withOptional.forEach(documents -> documents.and(matches));
        return new Lookup.Answer(matches, withOptional);
    }
}
