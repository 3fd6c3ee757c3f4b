package org.veilsearch.sdk.internal.hxt;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.random.Samplers;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.text.Terms;

/**
 * The lookups that answer one branch of a query. They are chosen from counts summed over all segments, and every
 * segment gets the same, so that the service learns nothing from the choice.
 *
 * @param cover the terms whose documents are the candidates, or null if all documents are
 * @param completions the terms of each prefix and each similar spelling
 * @param lookups in the order of their terms, which the service must not see
 */
record Plan(
        Condition query,
        @Nullable Set<String> cover,
        List<Lookup> lookups,
        Map<Condition.Leaf, List<String>> completions) {
    private static final int MAX_COMPLETIONS = 20_000;

    /** A disjunction is several queries, each with its own rarest term. */
    static List<Plan> of(Condition query, List<Dictionary> dictionaries) {
        List<Condition> branches = query instanceof Condition.Or or ? or.parts() : List.of(query);
        return branches.stream()
                .map(branch -> new Planner(dictionaries).plan(branch))
                .toList();
    }

    private static final class Planner {
        private final List<Dictionary> dictionaries;
        private final Map<Condition.Leaf, List<String>> completions = new HashMap<>();
        private final Set<String> terms = new TreeSet<>();

        Planner(List<Dictionary> dictionaries) {
            this.dictionaries = dictionaries;
        }

        Plan plan(Condition query) {
            collect(query);
            Set<String> cover = cover(query);
            Set<String> listed = new TreeSet<>();
            completions.values().forEach(listed::addAll);
            List<Lookup> lookups = new ArrayList<>();
            if (cover == null) {
                listed.addAll(terms);
            } else {
                Set<String> required = required(query);
                listed.removeAll(cover);
                listed.removeAll(required);
                List<String> optional = Samplers.shuffled(terms.stream()
                        .filter(term -> !cover.contains(term) && !required.contains(term) && !listed.contains(term))
                        .toList());
                for (String term : cover) {
                    lookups.add(new Lookup(
                            term,
                            required.stream()
                                    .filter(other -> !other.equals(term))
                                    .toList(),
                            optional));
                }
            }
            listed.forEach(term -> lookups.add(new Lookup(term, List.of(), List.of())));
            return new Plan(query, cover, lookups, completions);
        }

        private void collect(Condition query) {
            if (query instanceof Condition.Prefix || query instanceof Condition.Similar) {
                completions.computeIfAbsent((Condition.Leaf) query, this::complete);
            } else if (query instanceof Condition.Leaf) {
                terms.addAll(required(query));
            } else {
                query.parts().forEach(this::collect);
            }
        }

        /** The terms that a prefix or a similar spelling stands for. */
        private List<String> complete(Condition.Leaf leaf) {
            Set<String> found = new TreeSet<>();
            dictionaries.forEach(dictionary -> (leaf instanceof Condition.Similar similar
                            ? dictionary
                                    .startingWith(Terms.start(similar.field(), ""))
                                    .filter(similar::accepts)
                            : dictionary.startingWith(((Condition.Prefix) leaf).start()))
                    .limit(MAX_COMPLETIONS + 1L)
                    .forEach(found::add));
            if (found.size() > MAX_COMPLETIONS) {
                throw new UnsupportedQueryException(
                        "Over " + MAX_COMPLETIONS + " words start with one of the query's prefixes; make it longer");
            }
            return List.copyOf(found);
        }

        /** The terms that every match has. */
        private static Set<String> required(Condition query) {
            Set<String> required = new TreeSet<>();
            if (query instanceof Condition.Leaf leaf) {
                required.addAll(leaf.terms());
            } else if (query instanceof Condition.And and) {
                and.parts().forEach(part -> required.addAll(required(part)));
            }
            return required;
        }

        /** The terms with the fewest documents such that every match has one of them, if there are any such. */
        private @Nullable Set<String> cover(Condition query) {
            if (query instanceof Condition.Leaf leaf && completions.containsKey(leaf)) {
                return new TreeSet<>(completions.get(leaf));
            } else if (query instanceof Condition.Or or) {
                Set<String> union = new TreeSet<>();
                for (Condition part : or.parts()) {
                    Set<String> cover = cover(part);
                    if (cover == null) {
                        return null;
                    }
                    union.addAll(cover);
                }
                return union;
            }
            Stream<Set<String>> choices = query instanceof Condition.And and
                    ? and.parts().stream().flatMap(part -> Stream.ofNullable(cover(part)))
                    : required(query).stream().map(Set::of);
            return choices.min(Comparator.<Set<String>>comparingLong(this::documents)
                            .thenComparing(choice -> String.join(" ", choice)))
                    .orElse(null);
        }

        private long documents(Set<String> choice) {
            return choice.stream()
                    .mapToLong(term -> dictionaries.stream()
                            .mapToLong(each -> each.count(term))
                            .sum())
                    .sum();
        }
    }
}
