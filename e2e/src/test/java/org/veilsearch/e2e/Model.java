package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.veilsearch.sdk.Document;

/** Random documents and queries, whose truth is worked out here on word lists, without any of the product's code. */
final class Model {
    private static final List<String> WORDS = List.of(
            "gas",
            "gasket",
            "gale",
            "oil",
            "oily",
            "price",
            "pipe",
            "pipeline",
            "piper",
            "to",
            "be",
            "ore",
            "zinc",
            "quartz");
    private static final List<String> PEOPLE = List.of("ann", "bob", "cyd");
    private static final LocalDate FIRST_DAY = LocalDate.of(2001, 1, 1);

    private final Random random;

    Model(Random random) {
        this.random = random;
    }

    Item item(String name) {
        return new Item(
                name, words(random.nextInt(3)), words(random.nextInt(9)), person(), "A-" + random.nextInt(3), day());
    }

    Question question(int depth) {
        if (depth == 0 || random.nextInt(4) == 0) {
            return leaf();
        }
        Question left = question(depth - 1);
        Question right = question(depth - 1);
        return switch (random.nextInt(7)) {
            case 0, 1 -> new Question("(" + left.text + " OR " + right.text + ")", left.truth.or(right.truth));
            case 2 -> new Question("(" + left.text + " -" + right.text + ")", left.truth.and(right.truth.negate()));
            case 3 -> new Question("(NOT " + left.text + ")", left.truth.negate());
            default -> new Question("(" + left.text + " " + right.text + ")", left.truth.and(right.truth));
        };
    }

    private Question leaf() {
        String word = random.nextInt(15) == 0 ? "absent" : word();
        String start = word.substring(0, 1 + random.nextInt(word.length()));
        List<String> phrase = words(2 + random.nextInt(4) / 3);
        String person = person();
        String matter = "A-" + random.nextInt(4);
        LocalDate day = day();
        return switch (random.nextInt(13)) {
            case 0, 1 ->
                new Question(
                        start + "*",
                        item -> Stream.concat(item.subject.stream(), item.body.stream())
                                .anyMatch(each -> each.startsWith(start)));
            case 2, 3 ->
                new Question(
                        "\"" + String.join(" ", phrase) + "\"",
                        item -> Collections.indexOfSubList(item.subject, phrase) >= 0
                                || Collections.indexOfSubList(item.body, phrase) >= 0);
            case 4 -> new Question("subject:" + word, item -> item.subject.contains(word));
            case 5 -> new Question("from:" + person + "@example.org", item -> item.sender.equals(person));
            case 6 -> new Question("matter:" + matter, item -> item.matter.equals(matter));
            case 7 ->
                random.nextBoolean()
                        ? new Question("after:" + day, item -> !item.day.isBefore(day))
                        : new Question("before:" + day, item -> item.day.isBefore(day));
            default -> new Question(word, item -> item.subject.contains(word) || item.body.contains(word));
        };
    }

    private List<String> words(int count) {
        return Stream.generate(this::word).limit(count).toList();
    }

    private String word() {
        return WORDS.get(Math.min(random.nextInt(WORDS.size()), random.nextInt(WORDS.size())));
    }

    private String person() {
        return PEOPLE.get(random.nextInt(PEOPLE.size()));
    }

    private LocalDate day() {
        return FIRST_DAY.plusDays(random.nextInt(20));
    }

    /** Its name is a number, which no query can match. */
    record Item(String name, List<String> subject, List<String> body, String sender, String matter, LocalDate day) {
        Document document() {
            return Document.named(name)
                    .source("/files/" + name)
                    .title(String.join(" ", subject))
                    .text(String.join(" ", body))
                    .original(toString().getBytes(UTF_8))
                    .field("from", sender + "@example.org")
                    .field("matter", matter)
                    .date(day.atStartOfDay(ZoneOffset.UTC).toInstant())
                    .build();
        }
    }

    record Question(String text, Predicate<Item> truth) {}
}
