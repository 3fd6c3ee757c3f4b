package org.veilsearch.examples.routing;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.veilsearch.peks.CompactTag;
import org.veilsearch.peks.Trapdoor;

/** The mail server. It has trapdoors and tags as bytes, and no key. */
final class Router {
    private final Map<String, Trapdoor> rules = new LinkedHashMap<>();

    void addRule(String device, byte[] trapdoor) {
        rules.put(device, Trapdoor.decode(trapdoor));
    }

    /** The device of the first rule that any tag meets. */
    String route(List<byte[]> encodedTags) {
        List<CompactTag> tags = encodedTags.stream().map(CompactTag::decode).toList();
        return rules.entrySet().stream()
                .filter(rule -> tags.stream().anyMatch(rule.getValue()::test))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("desktop");
    }
}
