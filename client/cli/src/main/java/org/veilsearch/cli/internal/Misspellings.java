package org.veilsearch.cli.internal;

import java.util.Collection;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.automaton.LevenshteinAutomata;
import org.apache.lucene.util.automaton.Operations;

/** Guesses which command or option was mistyped. */
final class Misspellings {
    private static final int MAX_EDITS = 2;
    private static final int LONGEST_TYPO = 100;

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
}
