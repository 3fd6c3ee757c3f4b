package org.veilsearch.cli.internal;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.ingest.Ingest;
import org.veilsearch.sdk.Document;

/**
 * What the demo takes from the first documents.
 *
 * @param probes words of those documents, too long to turn up in ciphertext by chance, to look for in the service's files
 */
record DemoSample(List<String> queries, List<String> probes, boolean isLarge) {
    private static final int DOCUMENTS = 50;
    private static final int PROBES = 3;
    private static final int PROBE_LENGTH = 8;
    private static final Pattern WORD = Pattern.compile("\\p{L}{4,30}");

    static DemoSample of(List<Path> inputs) {
        // Each add reports what is skipped.
        Iterator<Document> documents = Ingest.of(inputs, (name, reason) -> {}).iterator();
        List<String> best = List.of();
        Set<String> probes = new LinkedHashSet<>();
        for (int i = 0; i < DOCUMENTS && documents.hasNext(); i++) {
            Document document = documents.next();
            List<String> words = words(document.title() + " " + document.text());
            words.stream()
                    .filter(word -> word.length() >= PROBE_LENGTH)
                    .limit(PROBES)
                    .forEach(probes::add);
            // A subject's words are an inbox's keywords too.
            List<String> subject = words(document.title());
            List<String> choice = subject.size() >= 2 ? subject : best.isEmpty() ? words : best;
            best = choice.isEmpty() ? words(document.name()) : choice;
        }
        if (best.isEmpty()) {
            throw new VeilsearchException(
                    "The demo finds no words in those paths; give it documents with text, or no PATH");
        }
        List<String> longest = best.stream()
                .limit(12)
                .sorted(Comparator.comparing(String::length).reversed())
                .limit(2)
                .toList();
        return new DemoSample(
                Stream.of(longest.get(0), String.join(" ", longest)).distinct().toList(),
                probes.stream().limit(PROBES).toList(),
                documents.hasNext());
    }

    private static List<String> words(String text) {
        return WORD.matcher(text)
                .results()
                .map(match -> match.group())
                .distinct()
                .limit(100)
                .toList();
    }
}
