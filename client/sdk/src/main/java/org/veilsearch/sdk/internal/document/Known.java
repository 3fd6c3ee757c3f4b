package org.veilsearch.sdk.internal.document;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The live documents of a collection, as an add looks them up. */
public interface Known {
    Optional<Summary> withIdentity(String identity);

    List<Summary> withName(String name);

    static Known of(List<Summary> documents) {
        Map<String, Summary> byIdentity = new HashMap<>();
        documents.forEach(each -> byIdentity.put(each.identity(), each));
        Map<String, List<Summary>> byName = documents.stream().collect(Collectors.groupingBy(Summary::name));
        return new Known() {
            @Override
            public Optional<Summary> withIdentity(String identity) {
                return Optional.ofNullable(byIdentity.get(identity));
            }

            @Override
            public List<Summary> withName(String name) {
                return byName.getOrDefault(name, List.of());
            }
        };
    }
}
