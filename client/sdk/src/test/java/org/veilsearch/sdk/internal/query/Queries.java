package org.veilsearch.sdk.internal.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilsearch.sdk.internal.text.Samples.ANALYSER;

import java.util.Set;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.QuerySyntaxException;

/** Reads and prints queries for the tests. */
final class Queries {
    static final QueryContext FULL_TEXT = new QueryContext(ANALYSER, true, () -> Set.of("matter", "amount", "own"));

    private Queries() {}

    static ParsedQuery read(String typed) {
        return read(Query.parse(typed));
    }

    static ParsedQuery read(Query query) {
        return QueryReader.read(query, FULL_TEXT);
    }

    static String show(Condition query) {
        if (query instanceof Condition.Term term) {
            return term.term();
        }
        if (query instanceof Condition.Prefix prefix) {
            return prefix.start() + "*";
        }
        if (query instanceof Condition.Phrase phrase) {
            return phrase.field() + "[" + String.join(" ", phrase.words()) + "]";
        }
        if (query instanceof Condition.Similar similar) {
            return (similar.field().isEmpty() ? "" : similar.field() + ":") + similar.word() + "~" + similar.edits();
        }
        if (query instanceof Condition.Near near) {
            return near.operands().stream()
                    .map(words -> String.join(" ", words))
                    .collect(joining(", ", near.field() + "near" + near.maxGap() + "(", ")"));
        }
        String kind = query instanceof Condition.And ? "and" : query instanceof Condition.Or ? "or" : "not";
        return query.parts().stream().map(Queries::show).collect(joining(" ", kind + "(", ")"));
    }

    static void assertFails(String query, int position, String fault) {
        assertThatThrownBy(() -> read(query))
                .hasMessageContaining(fault)
                .isInstanceOfSatisfying(
                        QuerySyntaxException.class,
                        e -> assertThat(e.position()).isEqualTo(position));
    }
}
