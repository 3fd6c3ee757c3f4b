package org.veilsearch.benchmarks.endtoend;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.internal.text.KeywordPolicy;
import org.veilsearch.sdk.internal.text.Metadata;
import org.veilsearch.search.internal.ranked.Shape;

/** Ranked search for the top five, with every answer checked against brute force over the same keywords. */
final class RankedScenarios {
    private static final SearchOptions TOP_FIVE =
            SearchOptions.defaults().withLimit(5).withSnippets(false);

    private final Deployment deployment;
    private final DocumentCollection inbox;
    private final Map<String, Map<String, Integer>> scoresByName = new HashMap<>();
    private final List<List<String>> queryWords = new ArrayList<>();

    /** A sender's documents must be audited in full, and the owner's only checked. */
    private RankedScenarios(Deployment deployment, Path mailbox, boolean bySender, Object... options)
            throws IOException {
        this.deployment = deployment;
        deployment.command(
                "1g",
                Stream.concat(Stream.of("create", "inbox"), Arrays.stream(options))
                        .toArray());
        Path invitation = deployment.folder().resolve("invitation");
        deployment.command("1g", "invite", "inbox", "-o", invitation);
        Figures.print(
                bySender ? "send" : "add",
                "%.1f s",
                deployment.command("1g", bySender ? "send" : "add", bySender ? invitation : "inbox", mailbox));
        Figures.print("derive the remaining sums", "%.1f s", deployment.command("1g", "purge", "inbox"));
        Figures.print(
                "audit, and a first search",
                "%.1f s",
                deployment.command("1g", "search", "inbox", "gas", "--limit", 1));
        this.inbox = deployment.open("inbox");
        KeywordPolicy policy =
                KeywordPolicy.of(CollectionOptions.of(Scheme.RANKED).keywords(), List.of(), Mails.ANALYSER);
        for (Document mail : Mails.read(mailbox)) {
            Map<String, Integer> scores = policy.score(Mails.ANALYSER, Metadata.of(mail), mail.text(), Shape.MAX_SCORE);
            scoresByName.put(mail.name(), scores);
            List<String> subject = Mails.ANALYSER.words(mail.title());
            queryWords.add(scores.keySet().stream()
                    .filter(term -> term.matches(":from:[a-z0-9._]+@[a-z0-9.]+[a-z]")
                            || (subject.contains(term) && term.matches("[a-z0-9]+")))
                    .toList());
        }
    }

    static void lattice(Mails mails) throws IOException {
        Map<Integer, Double> medians = new HashMap<>();
        for (int count : List.of(3000, 10_000, 30_000)) {
            System.out.printf(Locale.ROOT, "%,d mails, service heap 512 MB%n", count);
            try (Deployment deployment = new Deployment("512m")) {
                RankedScenarios scenario =
                        new RankedScenarios(deployment, mails.first(count), true, "--scheme", "ranked");
                scenario.measure("warm-up", 100, 1, TOP_FIVE);
                medians.put(count, scenario.measure("top 5", count == 10_000 ? 500 : 150, 2, TOP_FIVE));
                if (count == 10_000) {
                    scenario.measure("with snippets", 100, 2, TOP_FIVE.withSnippets(true));
                    scenario.measure("flat", 10, 2, TOP_FIVE.withFlat(true));
                }
            }
        }
        Figures.print(
                "30,000 against 3,000",
                "%.1f times",
                requireNonNull(medians.get(30_000)) / requireNonNull(medians.get(3000)));
    }

    static void paillier(Mails mails) throws IOException {
        try (Deployment deployment = new Deployment("1g")) {
            new RankedScenarios(
                            deployment,
                            mails.first(10_000),
                            false,
                            "--scheme",
                            "ranked-paillier",
                            "--modulus-bits",
                            1024)
                    .measure("top 5", 20, 2, TOP_FIVE);
        }
    }

    /** Returns the median time. Each query has two to five words of one mail's sender and subject. */
    private double measure(String what, int queries, long seed, SearchOptions options) throws IOException {
        Random random = new Random(seed);
        List<List<String>> usable =
                queryWords.stream().filter(words -> words.size() >= 2).toList();
        Figures latency = new Figures();
        Figures kibibytes = new Figures();
        Figures trips = new Figures();
        for (int i = 0; i < queries; i++) {
            List<String> words = new ArrayList<>(usable.get(random.nextInt(usable.size())));
            Collections.shuffle(words, random);
            List<String> terms = words.subList(0, Math.min(words.size(), 2 + random.nextInt(4)));
            deployment.newExchanges();
            SearchResult result =
                    latency.time(() -> inbox.search(String.join(" ", terms).replace(":from:", "from:"), options));
            List<Long> exchanges = deployment.newExchanges();
            trips.add(exchanges.size());
            kibibytes.add(exchanges.stream().mapToLong(bytes -> bytes).sum() / 1024.0);
            requireBruteForce(terms, result);
        }
        latency.printLatency(what + ", all as brute force");
        Figures.print("  median traffic", "%.0f KiB in %.0f round trips", kibibytes.median(), trips.median());
        return latency.median();
    }

    private void requireBruteForce(List<String> terms, SearchResult result) {
        ToIntFunction<Map<String, Integer>> score = scores ->
                terms.stream().mapToInt(term -> scores.getOrDefault(term, 0)).sum();
        List<Integer> best = scoresByName.values().stream()
                .map(score::applyAsInt)
                .filter(value -> value > 0)
                .sorted(Comparator.reverseOrder())
                .limit(5)
                .toList();
        if (!result.setAside().isEmpty()
                || !best.equals(result.hits().stream()
                        .map(hit -> hit.score().orElseThrow())
                        .toList())
                || !best.equals(result.hits().stream()
                        .map(hit -> score.applyAsInt(
                                requireNonNull(scoresByName.get(hit.document().name()))))
                        .toList())) {
            throw new IllegalStateException("The answer for " + terms + " is not " + best + ": " + result);
        }
    }
}
