package org.veilsearch.sdk.internal.segment;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;

class DictionaryTest {
    private static final String UNITS = "\0az\u007f\u0080\u07ff\u0800\ud83d\ude00\uffff";

    @Test
    void agreesWithASortedMapOnTermsOfAnyCharacters() {
        Random random = new Random(7);
        Supplier<String> term = () -> random.ints(1 + random.nextInt(4), 0, UNITS.length())
                .mapToObj(at -> UNITS.substring(at, at + 1))
                .collect(Collectors.joining());
        SortedMap<String, int[]> lists = new TreeMap<>();
        Stream.generate(term)
                .limit(800)
                .forEach(each -> lists.put(
                        each,
                        random.ints(1 + random.nextInt(300), 0, SegmentBuilder.MAX_DOCUMENTS)
                                .toArray()));
        Format format = new Format("TEST", 1, "table");
        Encoder out = format.encoder();
        Dictionary.write(out, lists, 1, (each, documents) -> new byte[] {(byte) each.hashCode()});
        PlainLists.write(out, lists);
        PlainLists read = format.decode(
                out.finish(), in -> PlainLists.read(in, Dictionary.read(in), SegmentBuilder.MAX_DOCUMENTS));

        Stream.generate(term).limit(2000).forEach(each -> {
            int[] documents = lists.getOrDefault(each, new int[0]);
            assertThat(read.dictionary().count(each)).isEqualTo(documents.length);
            assertThat(read.dictionary().check(each))
                    .isEqualTo(documents.length == 0 ? new byte[0] : new byte[] {(byte) each.hashCode()});
            assertThat(read.of(each)).isEqualTo(Lookup.setOf(documents));
            assertThat(read.dictionary().startingWith(each).toList())
                    .isEqualTo(lists.keySet().stream()
                            .filter(other -> other.startsWith(each))
                            .toList());
        });
    }
}
