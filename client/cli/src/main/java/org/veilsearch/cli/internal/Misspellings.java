package org.veilsearch.cli.internal;

import java.util.Collection;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.automaton.LevenshteinAutomata;
import org.apache.lucene.util.automaton.Operations;
import org.veilsearch.sdk.internal.text.Fields;

/** Guesses at what was mistyped. */
final class Misspellings {
    private static final int MAX_EDITS = 2;
    private static final int LONGEST_TYPO = 100;
    private static final Pattern QUOTED = Pattern.compile("[\"“„«][^\"“”»]*[\"“”»]");
    private static final Pattern LABELLED = Pattern.compile("(?<![^\\s(])-?(\\w+:\\S\\S?)");

    private Misspellings() {}

    /** The name that was probably meant. Picocli's own guess counts shared pairs of letters, by which serach is nearer to serve than to search. */
    static Optional<String> nearest(String typed, Collection<String> names) {
        if (typed.length() > LONGEST_TYPO) {
            return Optional.empty();
        }
        Stream<String> completed = names.stream().filter(name -> typed.length() > 2 && name.startsWith(typed));
        Stream<String> edited = IntStream.rangeClosed(0, MAX_EDITS)
                .mapToObj(new LevenshteinAutomata(typed, false)::toAutomaton)
                .flatMap(near -> names.stream().filter(name -> Operations.run(near, name)));
        return Stream.concat(completed, edited).findFirst();
    }

    /** The query's first field that is not built in. Any label is a valid field, so a misspelt one is no error, and only finds nothing. */
    static Optional<String> ownField(String query) {
        return LABELLED.matcher(QUOTED.matcher(query).replaceAll("\"\""))
                .results()
                .flatMap(label -> Fields.labelledAt(label.group(1), 0).stream())
                .filter(field -> !Fields.isBuiltIn(field))
                .findFirst();
    }
}
