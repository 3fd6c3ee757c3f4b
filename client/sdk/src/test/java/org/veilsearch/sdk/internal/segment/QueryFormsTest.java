package org.veilsearch.sdk.internal.segment;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.query.PlainText;
import org.veilsearch.sdk.internal.query.QueryContext;
import org.veilsearch.sdk.internal.query.QueryReader;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Metadata;

/** Every form of query on Lucene and on posting lists, against the plaintext, while documents come, go and are merged. */
class QueryFormsTest {
    private static final Analyser ANALYSER = Analyser.ofVersion(Analyser.LATEST);
    private static final SearchOptions ALL = SearchOptions.defaults().withLimit(0);
    private static final List<String> WORDS = List.of(
            "gas",
            "gases",
            "price",
            "prices",
            "priced",
            "prize",
            "cap",
            "caps",
            "the",
            "of",
            "ann",
            "lee",
            "example",
            "Café",
            "東京",
            "京都",
            "東京都",
            "都",
            "x".repeat(300),
            "x".repeat(300) + "y");
    private static final List<String> PEOPLE = List.of(
            "Ann Lee <ann@example.org>",
            "Bo Price <bo.price@mail.example.net>",
            "lee@cap",
            "東京 Gas <info@example.org>");
    private static final List<String> VALUES = List.of("acme", "Acme", "ACME Inc.", "acmé");

    private final Map<String, Document> live = new TreeMap<>();
    private Random random;

    @ParameterizedTest
    @CsvSource({"COMPACT, 1", "COMPACT, 2", "HXT, 3"})
    void everyFormFindsWhatThePlaintextHas(Scheme scheme, int seed) {
        random = new Random(seed);
        DocumentCollection collection = new MemoryService(scheme).device();
        int withHits = 0;
        for (int round = 0; round < 12; round++) {
            List<Document> documents = Stream.generate(this::document)
                    .limit(1 + random.nextInt(12))
                    .toList();
            collection.addAll(documents);
            documents.forEach(document -> live.put(document.name(), document));
            String removed = pick(List.copyOf(live.keySet()));
            collection.remove(List.of(collection.find(removed).id()));
            live.remove(removed);
            for (int search = 0; search < 60; search++) {
                Map.Entry<String, Query> query = query(scheme);
                List<String> expected = expected(query.getValue());
                assertThat(names(collection.search(query.getValue(), ALL.withSort(Sort.NEWEST))))
                        .as(query.getKey())
                        .isEqualTo(expected);
                if (scheme == Scheme.COMPACT) {
                    assertThat(names(collection.search(
                                    query.getValue(), ALL.withSort(Sort.BEST).withSnippets(false))))
                            .as(query.getKey())
                            .containsExactlyInAnyOrderElementsOf(expected);
                }
                withHits += expected.isEmpty() || expected.size() == live.size() ? 0 : 1;
            }
        }
        assertThat(withHits).isGreaterThan(400);
        assertThat(collection.verify().problems()).isEmpty();
    }

    private List<String> expected(Query query) {
        Set<String> fields = live.values().stream()
                .flatMap(document -> document.fields().keySet().stream())
                .filter("matter"::equals)
                .collect(Collectors.toSet());
        Condition condition = QueryReader.read(query, new QueryContext(ANALYSER, true, () -> fields))
                .condition();
        return live.values().stream()
                .filter(document ->
                        condition.holds(new PlainText(ANALYSER, Metadata.of(document), document.text())::has))
                .sorted(Comparator.comparing(Document::date).reversed().thenComparing(Document::name))
                .map(Document::name)
                .toList();
    }

    private Document document() {
        String name = pick(WORDS.subList(0, 8)) + "-" + random.nextInt(9) + ".txt";
        Document.Builder document = Document.named(name)
                .source(name)
                .title(words(random.nextInt(4)))
                .text(words(random.nextInt(25)) + " " + random.nextLong())
                .date(Instant.parse("2001-01-01T00:00:00Z").plus(Duration.ofDays(90L * random.nextInt(8))))
                .field("from", pick(PEOPLE));
        for (int left = random.nextInt(3); left > 0; left--) {
            document.field("to", pick(PEOPLE)).field("matter", pick(VALUES)).keyword(pick(WORDS));
        }
        return document.build();
    }

    private Map.Entry<String, Query> query(Scheme scheme) {
        String text = switch (random.nextInt(5)) {
            case 0 -> part() + " " + part();
            case 1 -> "(" + part() + ") OR (" + part() + " -(" + part() + "))";
            case 2 -> "-(" + part() + ")";
            default -> part();
        };
        String value = pick(VALUES);
        String free = words(2);
        return switch (random.nextInt(10)) {
            case 0 ->
                Map.entry(text + " and exactly " + value, Query.parse(text).and(Query.field("matter", value)));
            case 1 -> Map.entry("not exactly " + value, Query.not(Query.field("matter", value)));
            case 2 -> scheme == Scheme.COMPACT ? Map.entry("any of " + free, Query.any(free)) : query(scheme);
            default -> Map.entry(text, Query.parse(text));
        };
    }

    private String part() {
        String field = pick(List.of("", "", "", "subject:", "name:", "from:", "to:"));
        String word = pick(WORDS);
        String plain = pick(WORDS.subList(0, 14));
        return switch (random.nextInt(12)) {
            case 0 -> field + plain.substring(0, 2) + "*";
            case 1 -> field + "\"" + words(2) + "\"";
            case 2 -> field + "\"" + word + " " + plain.substring(0, 2) + "\"*";
            case 3 -> field + plain + "~";
            case 4 -> field + "\"" + words(2 + random.nextInt(2)) + "\"~" + random.nextInt(5);
            case 5 -> field + "(" + word + " w/" + (1 + random.nextInt(4)) + " " + pick(WORDS) + ")";
            case 6 -> "(\"" + words(2) + "\" w/" + pick(List.of(3, 255)) + " " + plain.substring(0, 2) + "*)";
            case 7 ->
                pick(List.of("ann@example.org", "example.org", "to:@example.net", "from:Ann Lee <ann@example.org>"));
            case 8 -> pick(List.of("matter:acme", "matter:ac*", "matter:*", "after:2001-06", "before:2002"));
            default -> field + word;
        };
    }

    private String words(int count) {
        return Stream.generate(() -> pick(WORDS)).limit(count).collect(Collectors.joining(" "));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    static List<String> names(SearchResult result) {
        return result.hits().stream().map(hit -> hit.document().name()).toList();
    }
}
