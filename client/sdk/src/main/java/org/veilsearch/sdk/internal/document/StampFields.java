package org.veilsearch.sdk.internal.document;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.veilsearch.sdk.SentBy;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Terms;

/** The fields that say when and from whom an inbox's document came. A sender must not be able to imitate them. */
public final class StampFields {
    private static final String INVITATION = "invitation";
    private static final String ARRIVED = "arrived";
    private static final String SENT_BY = "sent_by";
    private static final List<String> ALL = List.of(INVITATION, ARRIVED, SENT_BY);

    private StampFields() {}

    /** Whether an index term is in one of these fields. */
    public static boolean hasTerm(String term) {
        return ALL.stream().anyMatch(field -> term.startsWith(Terms.start(field, "")));
    }

    static Map<String, List<String>> without(Map<String, List<String>> given) {
        Map<String, List<String>> fields = new TreeMap<>(given);
        ALL.forEach(fields::remove);
        return Collections.unmodifiableMap(fields);
    }

    /** An unproven document gets no {@code sent_by}, so that it is still the same as a copy that release 1 absorbed. */
    public static Map<String, List<String>> with(Map<String, List<String>> given, Summary.Stamp stamp) {
        Map<String, List<String>> fields = new TreeMap<>(without(given));
        fields.put(ARRIVED, List.of(stamp.arrivedAt().toString()));
        if (!stamp.invitation().isEmpty()) {
            fields.put(INVITATION, List.of(stamp.invitation()));
        }
        if (stamp.sentBy() != SentBy.UNPROVEN) {
            fields.put(SENT_BY, List.of(stamp.sentBy().toString()));
        }
        return fields;
    }

    /** A keyword such as {@code invitation:x} would be found as that field. It keeps only its words. */
    static List<String> disarm(List<String> keywords, Analyser analyser) {
        return keywords.stream()
                .map(keyword -> analyser.fieldTermsOfKeyword(keyword).stream().anyMatch(StampFields::hasTerm)
                        ? String.join(" ", analyser.words(keyword))
                        : keyword)
                .toList();
    }
}
