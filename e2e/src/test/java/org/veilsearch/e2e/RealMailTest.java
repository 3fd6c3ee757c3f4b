package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.ingest.Ingest;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Metadata;
import org.veilsearch.testing.Checkout;
import org.veilsearch.testing.Rig;

/** The boolean schemes against a plaintext index, on real mails. */
@Tag("long")
class RealMailTest {
    private static final int QUERIES = 200;
    private static final Analyser ANALYSER = Analyser.ofVersion(Analyser.LATEST);

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "HXT", "PEKS"})
    void findsWhatAPlaintextIndexFindsAlsoAfterARestart(Scheme scheme, @TempDir Path folder) throws IOException {
        // An inbox's owner opens every hit, which takes minutes on all the mails. The benchmarks do that.
        int parts = scheme.isInbox() ? 1 : 5;
        List<Document> mails = readMails(parts);
        assertThat(mails).hasSize(2000 * parts);
        Function<Document, Collection<String>> termsOf = mail -> ANALYSER.terms(Metadata.of(mail), mail.text());
        Map<String, List<String>> index = new HashMap<>();
        // A bare word also finds senders and recipients.
        mails.forEach(mail -> termsOf.apply(mail).stream()
                .map(term -> term.replaceFirst("^:(from|to):", ""))
                .forEach(term ->
                        index.computeIfAbsent(term, unused -> new ArrayList<>()).add(mail.name())));

        try (Rig rig = new Rig(folder)) {
            DocumentCollection direct = rig.builder(rig.address()).build().create("mail", Rig.defaults(scheme));
            Map<String, String> ids = new HashMap<>();
            AddOptions options = AddOptions.defaults()
                    .withListener(
                            outcome -> ids.put(outcome.name(), outcome.id().orElseThrow()));
            AddReport report = scheme.isInbox()
                    ? direct.access().invite("").sendAll(mails, options)
                    : direct.addAll(mails, options);
            assertThat(report.count(AddOutcome.Status.ADDED)).isEqualTo(mails.size());

            Random random = new Random(2001);
            int hits = 0;
            int falseHits = 0;
            for (int half = 0; half < 2; half++) {
                DocumentCollection collection = rig.client().open("mail");
                for (int i = 0; i < QUERIES / (scheme.isInbox() ? 8 : 2); i++) {
                    List<String> words = words(random, mails, termsOf);
                    Set<String> expected = new HashSet<>(index.get(words.get(0)));
                    words.forEach(word -> expected.retainAll(new HashSet<>(index.get(word))));
                    rig.tap.reset();
                    List<String> found = Rig.find(collection, String.join(" ", words));
                    assertThat(rig.tap.to("POST search/" + scheme).isEmpty()).isEqualTo(scheme == Scheme.COMPACT);
                    assertThat(new HashSet<>(found).containsAll(expected))
                            .as("%s", words)
                            .isTrue();
                    hits += expected.size();
                    falseHits += found.size() - expected.size();

                    Document mail = mails.get(random.nextInt(mails.size()));
                    try (InputStream added = mail.original().open()) {
                        assertThat(Rig.original(collection, ids.get(mail.name())))
                                .isEqualTo(added.readAllBytes());
                    }
                }
                rig.whileStopped(() -> {});
            }
            assertThat(hits).isGreaterThan(1000);
            assertThat(falseHits).isZero();
        }
    }

    /** One to three words of one mail; one time in five, a further word comes from another. */
    private static List<String> words(
            Random random, List<Document> mails, Function<Document, Collection<String>> termsOf) {
        List<String> words = new ArrayList<>();
        Document mail = mails.get(random.nextInt(mails.size()));
        for (int count = 1 + random.nextInt(3); words.size() < count; ) {
            List<String> own = termsOf.apply(mail).stream()
                    .filter(term -> term.matches("[a-z]+"))
                    .sorted()
                    .toList();
            if (!own.isEmpty()) {
                words.add(own.get(random.nextInt(own.size())));
            }
            if (own.isEmpty() || random.nextInt(5) == 0) {
                mail = mails.get(random.nextInt(mails.size()));
            }
        }
        return words;
    }

    private static List<Document> readMails(int count) {
        List<Path> parts = IntStream.range(0, count)
                .mapToObj(part -> Checkout.sharedData("enron/part-0" + part + ".mbox.gz"))
                .toList();
        List<Document> mails = new ArrayList<>();
        Ingest.of(parts, new Ingest.Listener() {
                    @Override
                    public void bytesRead(long moreBytes) {}

                    @Override
                    public void skipped(String name, String reason) {
                        throw new AssertionError(name + ": " + reason);
                    }
                })
                .forEach(mails::add);
        return mails;
    }
}
