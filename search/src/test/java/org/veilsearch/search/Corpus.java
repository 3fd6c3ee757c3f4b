package org.veilsearch.search;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded postings with skewed frequencies, and their plain answers. */
final class Corpus {
    final Map<String, int[]> lists = new TreeMap<>();
    final Postings postings;

    Corpus(long seed, int keywords, int documents) {
        Random random = new Random(seed);
        for (int k = 0; k < keywords; k++) {
            double share = 0.9 / Math.sqrt(k + 1.0);
            lists.put(
                    "w" + k,
                    IntStream.range(0, documents)
                            .filter(d -> random.nextDouble() < share)
                            .toArray());
        }
        postings = Postings.of(lists);
    }

    int[] having(String first, List<String> further) {
        return Arrays.stream(list(first))
                .filter(document -> further.stream().allMatch(each -> Arrays.binarySearch(list(each), document) >= 0))
                .toArray();
    }

    int[] list(String keyword) {
        return lists.getOrDefault(keyword, new int[0]);
    }

    /** One in ten is in no document. */
    String keyword(Random random) {
        return "w" + random.nextInt(lists.size() * 11 / 10);
    }

    List<String> keywords(Random random, int count) {
        return Stream.generate(() -> keyword(random)).limit(count).toList();
    }

    static byte[] flipped(byte[] bytes, int at) {
        byte[] copy = bytes.clone();
        copy[at] ^= 1;
        return copy;
    }
}
