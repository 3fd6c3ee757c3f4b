package org.veilsearch.e2e;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** The scores and weights that the manual gives, for a ranked query of up to eight words. */
public final class RankedWeights {
    private RankedWeights() {}

    /** Takes the keywords of every document that the audit has seen. */
    public static Map<String, Integer> of(
            Collection<String> words, Collection<? extends Collection<String>> documents) {
        Map<String, Double> rarity = new HashMap<>();
        for (String word : words) {
            long having = documents.stream()
                    .filter(keywords -> keywords.contains(word))
                    .count();
            rarity.put(word, having == 0 ? 0 : Math.log((documents.size() + 1.0) / (having + 0.5)));
        }
        double rarest = Collections.max(rarity.values());
        return rarity.entrySet().stream().collect(Collectors.toMap(Map.Entry::getKey, word ->
                (int) Math.max(1, Math.round(8 * word.getValue() / rarest))));
    }

    /** The score of a keyword that occurs so often among so many words. */
    public static int saturated(int count, int length) {
        return (int) Math.round(15 * count / (count + 1.2 * (0.25 + 0.75 * length / 150)));
    }
}
