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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
        learn(Mails.read(mailbox), inbox.scheme());
    }

    private RankedScenarios(Deployment deployment, DocumentCollection inbox, List<Document> mails) {
        this.deployment = deployment;
        this.inbox = inbox;
        learn(mails, inbox.scheme());
    }

    private void learn(Iterable<Document> mails, Scheme scheme) {
        KeywordPolicy policy = KeywordPolicy.of(CollectionOptions.of(scheme).keywords(), List.of(), Mails.ANALYSER);
        for (Document mail : mails) {
            Map<String, Integer> scores =
                    policy.saturatedScore(Mails.ANALYSER, Metadata.of(mail), mail.text(), Shape.MAX_SCORE);
            scoresByName.put(mail.name(), scores);
            List<String> subject = Mails.ANALYSER.words(mail.title());
            queryWords.add(scores.keySet().stream()
                    .filter(term -> term.matches(":from:[a-z0-9._]+@[a-z0-9.]+[a-z]")
                            || (subject.contains(term) && term.matches("[a-z0-9]+")))
                    .toList());
        }
    }

    /** Both formats get the same queries, in turns. */
    static void againstFirstFormat(List<Document> mails) throws IOException {
        try (Deployment deployment = new Deployment("512m")) {
            DocumentCollection first = InboxScenarios.fill(deployment, Scheme.RANKED, 20, mails);
            RankedScenarios second =
                    new RankedScenarios(deployment, InboxScenarios.fill(deployment, Scheme.RANKED, 0, mails), mails);
            Figures old = new Figures();
            Figures now = new Figures();
            int warmUps = 20;
            List<List<String>> queries = second.queries(warmUps + 80, 2);
            for (int i = 0; i < queries.size(); i++) {
                String query = typed(queries.get(i));
                (i < warmUps ? new Figures() : old).time(() -> first.search(query, TOP_FIVE));
                second.requireBruteForce(
                        queries.get(i),
                        (i < warmUps ? new Figures() : now).time(() -> second.inbox.search(query, TOP_FIVE)));
            }
            now.printLatency("top 5, all as brute force");
            old.printLatency("  the first format");
            now.printRatios("  ours against it", old);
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

    /** Each query has two to five words of one mail's sender and subject. */
    private List<List<String>> queries(int count, long seed) {
        Random random = new Random(seed);
        List<List<String>> usable =
                queryWords.stream().filter(words -> words.size() >= 2).toList();
        return Stream.generate(() -> {
                    List<String> words = new ArrayList<>(usable.get(random.nextInt(usable.size())));
                    Collections.shuffle(words, random);
                    return words.subList(0, Math.min(words.size(), 2 + random.nextInt(4)));
                })
                .limit(count)
                .toList();
    }

    private static String typed(List<String> terms) {
        return String.join(" ", terms).replace(":from:", "from:");
    }

    /** Returns the median time. */
    private double measure(String what, int queries, long seed, SearchOptions options) throws IOException {
        Figures latency = new Figures();
        Figures kibibytes = new Figures();
        Figures trips = new Figures();
        for (List<String> terms : queries(queries, seed)) {
            deployment.newExchanges();
            SearchResult result = latency.time(() -> inbox.search(typed(terms), options));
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
        Map<String, Integer> weights = weightsOf(terms);
        ToIntFunction<Map<String, Integer>> score = scores -> terms.stream()
                .mapToInt(term -> weights.getOrDefault(term, 1) * scores.getOrDefault(term, 0))
                .sum();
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

    /** As the manual gives them. */
    private Map<String, Integer> weightsOf(List<String> terms) {
        double[] rarity = terms.stream()
                .mapToDouble(term -> scoresByName.values().stream()
                        .filter(scores -> scores.containsKey(term))
                        .count())
                .map(having -> Math.log((scoresByName.size() + 1.0) / (having + 0.5)))
                .toArray();
        double rarest = Arrays.stream(rarity).max().orElseThrow();
        return IntStream.range(0, rarity.length).boxed().collect(Collectors.toMap(terms::get, i ->
                (int) Math.max(1, Math.round(Shape.MAX_WEIGHT * rarity[i] / rarest))));
    }
}
