package org.veilsearch.benchmarks.ranked;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.veilsearch.ingest.Ingest;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.KeywordPolicy;
import org.veilsearch.sdk.internal.text.Metadata;
import org.veilsearch.search.internal.ranked.Shape;

/** Documents as their keywords' scores. The keywords of the sender and the subject come first. */
public record Corpus(List<Map<String, Integer>> documents) {
    public static final int KEYWORDS = 20;

    private static final int VOCABULARY = 50_000;

    /** Stands for the stop list. */
    private static final int FIRST_RANK = 30;

    /** Made-up documents, whose words follow Zipf's law, and in which each score is half as likely as the last. */
    public static Corpus synthetic(int count) {
        Random random = new Random(1);
        return new Corpus(Stream.generate(() -> {
                    Map<String, Integer> scores = new LinkedHashMap<>();
                    while (scores.size() < KEYWORDS) {
                        int rank = (int) (FIRST_RANK * Math.pow((double) VOCABULARY / FIRST_RANK, random.nextDouble()));
                        scores.put(
                                "w" + rank,
                                Math.min(Shape.MAX_SCORE, 1 + Long.numberOfTrailingZeros(random.nextLong())));
                    }
                    return scores;
                })
                .limit(count)
                .toList());
    }

    /** The first mails of a folder or mailbox, with the keywords that a ranked inbox chooses. */
    public static Corpus ofMails(Path mails, int count) {
        Analyser analyser = Analyser.ofVersion(Analyser.LATEST);
        KeywordPolicy policy = KeywordPolicy.of(KEYWORDS, List.of(), analyser);
        Ingest ingest = Ingest.of(List.of(mails), new Ingest.Listener() {
            @Override
            public void bytesRead(long moreBytes) {}

            @Override
            public void skipped(String name, String reason) {
                System.err.println("Skipped " + name + ": " + reason);
            }
        });
        List<Map<String, Integer>> documents = StreamSupport.stream(ingest.spliterator(), false)
                .limit(count)
                .map(mail -> policy.score(analyser, Metadata.of(mail), mail.text(), Shape.MAX_SCORE))
                .toList();
        if (documents.size() < count) {
            throw new IllegalArgumentException(
                    mails + " has " + documents.size() + " mails; give " + count + ", or leave out --mails");
        }
        return new Corpus(documents);
    }

    public Corpus first(int count) {
        return new Corpus(documents.subList(0, count));
    }

    /** Seeded queries. Each has the first keywords of a random document, so its sender and subject, as in the paper. */
    List<List<String>> queries(int terms, int count) {
        List<Map<String, Integer>> usable =
                documents.stream().filter(scores -> scores.size() >= terms).toList();
        return new Random(2)
                .ints(count, 0, usable.size())
                .mapToObj(
                        pick -> usable.get(pick).keySet().stream().limit(terms).toList())
                .toList();
    }
}
