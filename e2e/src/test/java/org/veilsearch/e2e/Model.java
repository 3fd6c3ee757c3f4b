package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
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
            "prices",
            "ann",
            "pipe",
            "pipes",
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
        return new Item(name, words(random.nextInt(3)), words(random.nextInt(9)), person(), matter(3), day());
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
        String matter = matter(4);
        String other = word();
        int distance = 1 + random.nextInt(3);
        LocalDate day = day();
        return switch (random.nextInt(17)) {
            case 13 ->
                new Question(
                        "(" + word + " w/" + distance + " " + other + ")", item -> item.has(word, other, distance));
            case 14 ->
                new Question("\"" + word + " " + other + "\"~" + distance, item -> item.has(word, other, distance + 1));
            case 15 -> new Question(word + "~1", item -> item.words().anyMatch(each -> isWithinOneSlip(word, each)));
            case 16 -> new Question(person + "@example.org", item -> item.sender.equals(person));
            case 0, 1 -> new Question(start + "*", item -> item.words().anyMatch(each -> each.startsWith(start)));
            case 2, 3 ->
                new Question(
                        "\"" + String.join(" ", phrase) + "\"",
                        item -> Collections.indexOfSubList(item.subject, phrase) >= 0
                                || Collections.indexOfSubList(item.body, phrase) >= 0);
            case 4 -> new Question("subject:" + word, item -> item.subject.contains(word));
            case 5 -> new Question("from:" + person + "@example.org", item -> item.sender.equals(person));
            case 6 -> new Question("matter:" + matter, item -> item.matter.equalsIgnoreCase(matter));
            case 7 ->
                random.nextBoolean()
                        ? new Question("after:" + day, item -> !item.day.isBefore(day))
                        : new Question("before:" + day, item -> item.day.isBefore(day));
            default -> new Question(word, item -> item.words().anyMatch(word::equals));
        };
    }

    /** Free text, in which the only inflection is a plural's s, and two words are stop words. */
    Question freeText() {
        List<String> typed = words(1 + random.nextInt(2));
        List<String> telling = typed.stream()
                .filter(word -> !List.of("to", "be").contains(word))
                .toList();
        List<String> sought = (telling.isEmpty() ? typed : telling)
                .stream().map(Model::singular).toList();
        return new Question(
                String.join(" ", typed) + "?",
                item -> item.words().map(Model::singular).anyMatch(sought::contains));
    }

    String matter(int numbers) {
        return (random.nextBoolean() ? "A-" : "a-") + random.nextInt(numbers);
    }

    private static String singular(String word) {
        return word.replaceFirst("es$", "e");
    }

    private static boolean isWithinOneSlip(String a, String b) {
        for (int at = 0; at <= Math.min(a.length(), b.length()); at++) {
            String x = a.substring(at);
            String y = b.substring(at);
            boolean swapped = x.length() > 1 && y.equals("" + x.charAt(1) + x.charAt(0) + x.substring(2));
            if (a.regionMatches(0, b, 0, at)
                    && (swapped || rest(x).equals(rest(y)) || rest(x).equals(y) || x.equals(rest(y)))) {
                return true;
            }
        }
        return false;
    }

    private static String rest(String word) {
        return word.isEmpty() ? word : word.substring(1);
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
        /** Where a bare word is looked for. */
        Stream<String> words() {
            return Stream.of(subject, body, List.of(sender)).flatMap(List::stream);
        }

        boolean has(String one, String other, int distance) {
            return Stream.of(subject, body)
                    .anyMatch(passage -> IntStream.range(0, passage.size())
                            .filter(i -> passage.get(i).equals(one))
                            .anyMatch(i -> IntStream.range(0, passage.size())
                                    .anyMatch(j -> j != i
                                            && Math.abs(i - j) <= distance
                                            && passage.get(j).equals(other))));
        }

        Item with(String newName, List<String> newSubject, String newMatter, LocalDate newDay) {
            return new Item(newName, newSubject, body, sender, newMatter, newDay);
        }

        Document document() {
            return document(name);
        }

        /** The same file under a name. */
        Document document(String as) {
            return Document.named(as)
                    .source("/files/" + as)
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
