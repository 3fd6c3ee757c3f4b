package org.veilsearch.sdk.internal.text;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.stream.Stream;
import org.veilsearch.core.VeilsearchException;

/**
 * Chooses the terms by which an inbox finds a document.
 *
 * @param count the most terms that a document gets
 * @param watchList terms that are chosen wherever they occur, earlier ones first
 * @param stopList terms that are not chosen from the subject or body
 */
public record KeywordPolicy(int count, List<String> watchList, List<String> stopList) {
    // BM25's k1 and b, at their usual values.
    private static final double SATURATION = 1.2;
    private static final double LENGTH_SHARE = 0.75;
    private static final double AVERAGE_WORDS = 150;

    public KeywordPolicy {
        if (count < 1) {
            throw new IllegalArgumentException("A document needs at least 1 keyword, not " + count);
        }
        watchList = List.copyOf(watchList);
        stopList = List.copyOf(stopList);
    }

    @Override
    public String toString() {
        return "KeywordPolicy[" + count + "]";
    }

    /** A policy with the default English stop list. An entry of several words watches for each of them. */
    public static KeywordPolicy of(int count, List<String> watchWords, Analyser analyser) {
        return new KeywordPolicy(count, List.copyOf(termsOf(watchWords, "watch word", analyser)), StopWords.ENGLISH);
    }

    /**
     * At most {@code count} distinct terms, all among the document's {@link Analyser#terms}: the given keywords, watch
     * words that occur, the sender's address, the subject's words, and the body's words by falling frequency.
     */
    public List<String> choose(Analyser analyser, Metadata metadata, String text) {
        return inOrder(analyser, metadata, text).stream().limit(count).toList();
    }

    /**
     * All of a document's {@link Analyser#terms}, if at most {@code count} are bare words and at most {@code most} are there in
     * all. Otherwise the fields' terms come first, and then the words in the order of {@link #choose}, with stop words last.
     */
    public Selection chooseAll(Analyser analyser, Metadata metadata, String text, int most) {
        givenTerms(analyser, metadata);
        Set<String> terms = analyser.terms(metadata, text);
        if (terms.size() <= most && terms.stream().filter(Terms::isBare).count() <= count) {
            return new Selection(List.copyOf(terms), true);
        }
        List<String> ordered = Stream.concat(
                        inOrder(analyser, metadata, text).stream(),
                        terms.stream().sorted())
                .distinct()
                .toList();
        Stream<String> fields = ordered.stream().filter(term -> !Terms.isBare(term));
        return new Selection(
                Stream.concat(fields, ordered.stream().filter(Terms::isBare).limit(count))
                        .limit(most)
                        .toList(),
                false);
    }

    /** The terms by which keywords find a document. */
    public static Set<String> termsOfKeywords(List<String> keywords, Analyser analyser) {
        return termsOf(keywords, "keyword", analyser);
    }

    private Set<String> givenTerms(Analyser analyser, Metadata metadata) {
        Set<String> given = termsOfKeywords(metadata.keywords(), analyser);
        if (given.size() > count) {
            throw new VeilsearchException("The keywords given for " + quoted(metadata.name()) + " make " + given.size()
                    + " search terms, and this inbox takes " + count + " a document. Give fewer or shorter keywords");
        }
        return given;
    }

    private Set<String> inOrder(Analyser analyser, Metadata metadata, String text) {
        Set<String> chosen = givenTerms(analyser, metadata);
        if (!watchList.isEmpty()) {
            Set<String> present = analyser.terms(metadata, text);
            watchList.stream().filter(present::contains).forEach(chosen::add);
        }
        analyser.mailboxes(Fields.FROM, metadata).stream()
                .filter(sender -> !sender.address().isEmpty())
                .findFirst()
                .ifPresent(sender -> chosen.add(Terms.of(Fields.FROM, sender.address())));

        Set<String> stopped = new HashSet<>(stopList);
        bareTerms(analyser, metadata.title()).stream()
                .filter(term -> !stopped.contains(term))
                .forEach(chosen::add);
        chosen.addAll(byFallingFrequency(bareTerms(analyser, text), stopped));
        return chosen;
    }

    /** The terms of {@link #choose}, each with how often the subject and body have it, from 1 to the most. Given keywords get the most. */
    public Map<String, Integer> score(Analyser analyser, Metadata metadata, String text, int most) {
        return score(analyser, metadata, text, most, (count, length) -> count);
    }

    /**
     * As {@link #score}, but as in BM25: each further occurrence adds less, and all count for less in a longer text. No sender
     * knows the other documents, so the average length is a constant.
     */
    public Map<String, Integer> saturatedScore(Analyser analyser, Metadata metadata, String text, int most) {
        return score(analyser, metadata, text, most, (count, length) -> {
            double halfway = SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * length / AVERAGE_WORDS);
            return (int) Math.round(most * count / (count + halfway));
        });
    }

    /** The formula takes a term's occurrences, at least 1, and the document's words. */
    private Map<String, Integer> score(
            Analyser analyser, Metadata metadata, String text, int most, IntBinaryOperator formula) {
        Map<String, Integer> scores = new LinkedHashMap<>();
        choose(analyser, metadata, text).forEach(term -> scores.put(term, 0));
        List<String> words = Stream.of(metadata.title(), text)
                .flatMap(passage -> bareTerms(analyser, passage).stream())
                .toList();
        words.forEach(term -> scores.computeIfPresent(term, (same, count) -> count + 1));
        Set<String> given = termsOfKeywords(metadata.keywords(), analyser);
        scores.replaceAll((term, count) -> given.contains(term)
                ? most
                : Math.max(1, Math.min(most, formula.applyAsInt(Math.max(1, count), words.size()))));
        return scores;
    }

    /** Of equally frequent terms, the one that occurs first comes first. */
    private static List<String> byFallingFrequency(List<String> terms, Set<String> stopped) {
        Map<String, Integer> frequencies = new LinkedHashMap<>();
        terms.forEach(term -> frequencies.merge(term, 1, Integer::sum));
        return frequencies.entrySet().stream()
                .filter(entry -> !stopped.contains(entry.getKey()))
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }

    private static Set<String> termsOf(List<String> entries, String kind, Analyser analyser) {
        Set<String> terms = new LinkedHashSet<>();
        for (String entry : entries) {
            List<String> own = new ArrayList<>(analyser.fieldTermsOfKeyword(entry));
            own.addAll(bareTerms(analyser, entry));
            if (own.isEmpty()) {
                throw new VeilsearchException("The " + kind + " " + quoted(entry)
                        + " has no letter or digit, so no search could find it. Change it or leave it out");
            }
            terms.addAll(own);
        }
        return terms;
    }

    private static List<String> bareTerms(Analyser analyser, String text) {
        return Terms.toFind(Fields.BARE, analyser.words(text));
    }

    private static String quoted(String value) {
        return "'" + value.replaceAll("\\R|\\p{Cc}", " ") + "'";
    }

    /** The chosen terms, and whether they are all that the document has. */
    public record Selection(List<String> terms, boolean isComplete) {}
}
