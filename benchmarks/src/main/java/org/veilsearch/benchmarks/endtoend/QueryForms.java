package org.veilsearch.benchmarks.endtoend;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Mailbox;

/** Seeded queries of every form but free text, each from the words of one mail. */
final class QueryForms {
    /** The arguments are two neighbouring words, two other words, the sender, its domain, a word of the subject and a year. */
    private static final List<String> FORMS = List.of(
            "%3$s",
            "%3$s %4$s",
            "%3$s OR %4$s",
            "%3$s -%4$s",
            "%3$s -(%1$s OR zzzz) OR %4$s %3$s",
            "\"%1$s %2$s\"",
            "%1$s-%2$s",
            "%3$s -\"%1$s %2$s\"",
            "%3$s w/20 %4$s",
            "%3$s %4$.4s*",
            "%3$s %4$s~1",
            "from:%5$s",
            "%3$s from:%6$s",
            "%3$s -from:%5$s",
            "subject:%7$s",
            "%3$s to:%6$s",
            "%3$s cc:%6$s",
            "%3$s after:%8$s",
            "(%3$s OR %4$s) before:%8$s -subject:%7$s");

    /** No tag narrows these, so an inbox reads every record for them. Each is asked once. */
    private static final List<String> BROAD_FORMS = List.of("-%1$s", "%3$.6s*", "%3$s~1");

    private QueryForms() {}

    public static List<String> seeded(List<Document> mails, int count, long seed) {
        Analyser analyser = Analyser.ofVersion(Analyser.LATEST);
        Random random = new Random(seed);
        List<String> queries = new ArrayList<>();
        while (queries.size() < count) {
            Document mail = mails.get(random.nextInt(mails.size()));
            List<String> words = analyser.words(mail.text());
            List<String> longWords =
                    words.stream().filter(word -> word.matches("[a-z]{7,20}")).toList();
            List<String> subject = analyser.words(mail.title()).stream()
                    .filter(word -> word.matches("[a-z]{4,20}"))
                    .toList();
            Mailbox sender = analyser.mailbox(
                    mail.fields().getOrDefault("from", List.of("")).get(0));
            int at = random.nextInt(Math.max(1, words.size() - 1));
            if (longWords.size() < 2
                    || subject.isEmpty()
                    || !sender.address().matches("[a-z0-9.]+@[a-z0-9.]+[a-z]")
                    || !(words.get(at) + " " + words.get(at + 1)).matches("[a-z]{4,20} [a-z]{4,20}")) {
                continue;
            }
            int number = queries.size();
            queries.add((number < BROAD_FORMS.size() ? BROAD_FORMS.get(number) : FORMS.get(number % FORMS.size()))
                    .formatted(
                            words.get(at),
                            words.get(at + 1),
                            longWords.get(random.nextInt(longWords.size())),
                            longWords.get(random.nextInt(longWords.size())),
                            sender.address(),
                            sender.domain(),
                            subject.get(0),
                            2000 + random.nextInt(3)));
        }
        return queries;
    }
}
