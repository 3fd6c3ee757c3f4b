package org.veilsearch.sdk.internal.segment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilsearch.sdk.internal.segment.QueryFormsTest.names;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentUpdate;
import org.veilsearch.sdk.FieldUse;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.UnsupportedQueryException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Sorting, counting, comparing and completing by fields, against the same done on plain values. */
class FieldsTest {
    private static final SearchOptions ALL =
            SearchOptions.defaults().withLimit(0).withSnippets(false);
    private static final Instant START = Instant.parse("2023-11-15T00:00:00Z");

    private final MemoryService service = new MemoryService(Scheme.COMPACT);
    private final DocumentCollection cases = service.device();

    @Test
    void pagesRangesAndCountsAreThoseOfPlainValuesAcrossSegmentsAndRemovals() {
        Random random = new Random(1);
        List<Case> live = new ArrayList<>();
        for (int batch = 0; batch < 6; batch++) {
            List<Case> more = IntStream.range(0, 60)
                    .mapToObj(i -> new Case(
                            "c" + random.nextInt(1 << 30),
                            START.plus(Duration.ofDays(random.nextInt(90))),
                            random.nextInt(8) == 0
                                    ? null
                                    : BigDecimal.valueOf(random.nextInt(60) - 10, random.nextInt(2)),
                            List.of("open", "closed", "Open").get(random.nextInt(3))))
                    .toList();
            cases.addAll(more.stream().map(Case::document).toList());
            live.addAll(more);
            cases.remove(List.of(
                    cases.find(live.remove(random.nextInt(live.size())).name).id()));
        }

        for (int round = 0; round < 60; round++) {
            BigDecimal least = BigDecimal.valueOf(random.nextInt(30) - 10);
            boolean filtered = round % 2 == 0;
            boolean descending = random.nextBoolean();
            int offset = random.nextInt(round % 3 == 0 ? 400 : 20);
            List<Case> hits = live.stream()
                    .filter(each -> !filtered || (each.amount != null && each.amount.compareTo(least) > 0))
                    .sorted(Comparator.comparing(
                                    Case::amount,
                                    Comparator.nullsLast(
                                            descending
                                                    ? Comparator.<BigDecimal>reverseOrder()
                                                    : Comparator.<BigDecimal>naturalOrder()))
                            .thenComparing(Case::date, Comparator.reverseOrder())
                            .thenComparing(Case::name))
                    .toList();
            service.requests.clear();
            SearchResult page = cases.search(
                    filtered ? Query.parse("amount:>" + least) : Query.all(),
                    SearchOptions.defaults()
                            .withSort(descending ? Sort.descending("amount") : Sort.named("Amount:ASC"))
                            .withOffset(offset)
                            .withCountBy("status", "month"));

            assertThat(service.requests).containsExactly("manifest");
            assertThat(page.total()).isEqualTo(hits.size());
            assertThat(names(page))
                    .isEqualTo(
                            hits.stream().skip(offset).limit(10).map(Case::name).toList());
            assertThat(page.counts().get("status"))
                    .isEqualTo(hits.stream().collect(Collectors.groupingBy(Case::status, Collectors.counting())));
            assertThat(page.counts().get("month"))
                    .containsExactlyEntriesOf(new TreeMap<String, Long>(hits.stream()
                            .collect(Collectors.groupingBy(
                                    each -> each.date.toString().substring(0, 7), Collectors.counting()))));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "v:>5000            | 5000.01 1.0E7",
                "v:>=5000           | 5000 5000.01 1.0E7",
                "v:<0               | -7.5",
                "v:100..500         | 100 0500",
                "v:-8..100          | -7.5 100",
                "v:..-7.5           | -7.5",
                "v:2024-01..2024-03 | 2024-01 2024-03-31T23:59:59Z",
                "v:>2024-03         | 2024-04-01 2024-03-31T23:00:00-05:00",
                "v:<=2023-12-31     | 2023-12-31T12:00",
                "v:2023..2023       | 2023 2023-12-31T12:00",
                "v:(<0 OR >9999) -v:-7.5 | 1.0E7"
            })
    void aRangeHasBothItsEndsAndAMonthOrYearWhole(String query, String values) {
        addValues(
                "-7.5",
                "100",
                "0500",
                "500.5",
                "2023",
                "5000",
                "5000.01",
                "1.0E7",
                "12e3",
                "5,000",
                "n/a",
                "2024-02-30");
        if (query.matches(".*\\d{4}(-|\\.\\.).*")) {
            addValues("2023-12-31T12:00", "2024-01", "2024-03-31T23:59:59Z", "2024-03-31T23:00:00-05:00", "2024-04-01");
        }
        assertThat(names(cases.search(query, ALL.withSort(Sort.ascending("v")))))
                .containsExactly(values.split(" "));
    }

    @Test
    void typedRangesSayTheSame() {
        addValues("5", "7.5", "10000000", "2024", "2024-02-29", "2024-03-01T00:00:00Z");
        Map.of(
                        Query.between("v", 5, 7.5), "5 7.5",
                        Query.atLeast("v", 1e7), "10000000",
                        Query.greaterThan("v", new BigDecimal("2024")), "10000000",
                        Query.lessThan("v", 7.5), "5",
                        Query.atMost("v", YearMonth.of(2024, 2)), "2024-02-29",
                        Query.between("v", LocalDate.of(2024, 2, 29), Instant.parse("2024-03-01T00:00:00Z")),
                                "2024-02-29 2024-03-01T00:00:00Z",
                        Query.between("v", 9, 1).or(Query.field("v", "5")), "5")
                .forEach((query, values) ->
                        assertThat(names(cases.search(query, ALL))).containsExactlyInAnyOrder(values.split(" ")));
        assertThatThrownBy(() -> cases.search(Query.atLeast("v", Double.NaN))).hasMessageContainingAll("'v'", "finite");
        assertThatThrownBy(() -> cases.search("v:500..100")).hasMessageContaining("ends before it starts");
        assertThatThrownBy(() -> cases.search("v:>5,000")).hasMessageContaining("plain numbers");
        assertThat(cases.search("amount:>5").notes())
                .singleElement()
                .asString()
                .contains("no document has the field 'amount'");
    }

    @Test
    void textComesAfterNumbersEitherWayAndEveryDocumentHasANameTitleSizeAndDate() {
        addValues("n/a", "10", "9", "Zeta", "alpha");
        cases.add(Document.named("none")
                .title("A title")
                .text("longest text")
                .date(START)
                .build());
        assertThat(names(cases.list(ALL.withSort(Sort.ascending("v")))))
                .containsExactly("9", "10", "alpha", "n/a", "Zeta", "none");
        assertThat(names(cases.list(ALL.withSort(Sort.descending("v")))))
                .containsExactly("10", "9", "Zeta", "n/a", "alpha", "none");
        assertThat(names(cases.list(ALL.withSort(Sort.descending("name")))))
                .containsExactly("10", "9", "Zeta", "none", "n/a", "alpha");
        for (String order : List.of("title:desc", "size:desc", "date:asc")) {
            assertThat(names(cases.list(ALL.withSort(Sort.named(order)))))
                    .as(order)
                    .startsWith("none");
        }
        assertThat(cases.list(ALL.withSort(Sort.ascending("w")).withCountBy("w"))
                        .notes())
                .hasSize(2);
    }

    @Test
    void countsAndCompletionsSpellValuesAsTheyWereGiven() {
        String lengthy = "Ä\\".repeat(300);
        cases.addAll(List.of(
                Document.named("a")
                        .field("from", "Ann Lee <Ann@example.org>")
                        .field("to", "bo@example.org")
                        .field("to", "Bo <bo@example.org>")
                        .field("client", "Acme")
                        .field("client", lengthy)
                        .field("row", "7", FieldUse.STORED_ONLY)
                        .build(),
                Document.named("b")
                        .field("from", "ann@example.org")
                        .field("to", "The board")
                        .field("client", "Acme")
                        .field("client", "acme")
                        .field("row", "3", FieldUse.STORED_ONLY)
                        .field("secret", "s", FieldUse.SEARCHABLE_ONLY)
                        .build()));

        SearchResult all =
                cases.search("*", ALL.withCountBy("from", "to", "client").withSort(Sort.ascending("row")));
        assertThat(all.counts())
                .isEqualTo(Map.of(
                        "from", Map.of("ann@example.org", 2L),
                        "to", Map.of("bo@example.org", 1L, "The board", 1L),
                        "client", Map.of("Acme", 2L, "acme", 1L, lengthy, 1L)));
        assertThat(all.hits().get(0).fields())
                .containsOnlyKeys("from", "to", "client", "row")
                .containsEntry("row", List.of("3"));
        assertThat(cases.search(Query.atLeast("row", 0)).total())
                .as("a field that is only stored")
                .isZero();
        assertThat(cases.completeValue("client", "AC", 5)).containsExactly("Acme", "acme");
        cases.remove(List.of(cases.find("b").id()));
        assertThat(cases.completeValue("client", "a", 5)).containsExactly("Acme", lengthy);
    }

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "HXT"})
    void copiesAreReadAsMailboxesAndAsWholeValues(Scheme scheme) {
        DocumentCollection mail = new MemoryService(scheme).device();
        mail.addAll(List.of(
                Document.named("a")
                        .text("has attachment bcc ann")
                        .field("cc", "Ann Lee <a.lee@mail.example.org>")
                        .field("cc", "Bo Li")
                        .build(),
                Document.named("b")
                        .field("cc", "#!")
                        .field("to", "a.lee@mail.example.org")
                        .build()));
        for (String query : List.of(
                "cc:ann",
                "cc:\"ann lee\"",
                "cc:a.lee@mail.example.org",
                "cc:@example.org",
                "cc:Ann Lee <a.lee@mail.example.org>")) {
            assertThat(names(mail.search(query))).as(query).containsExactly("a");
        }
        assertThat(names(mail.search("cc:\"#!\""))).containsExactly("b");
        assertThat(mail.search("cc:\"lee bo\" OR bcc:ann OR has:attachment").total())
                .isZero();
        assertThat(mail.verify().problems()).isEmpty();
    }

    @Test
    void hxtGivesFieldsInHitsAndRefusesTheRest() {
        MemoryService other = new MemoryService(Scheme.HXT);
        DocumentCollection hxt = other.device();
        hxt.add(Document.named("a").text("gas").field("v", "5").build());
        other.requests.clear();
        assertThat(hxt.search("gas", ALL).hits().get(0).fields()).isEqualTo(Map.of("v", List.of("5")));
        assertThat(other.requests).containsExactly("manifest");
        for (Runnable call : List.<Runnable>of(
                () -> hxt.search("v:>1"),
                () -> hxt.search("gas", ALL.withCountBy("v")),
                () -> hxt.list(ALL.withSort(Sort.ascending("v"))),
                () -> hxt.completeValue("v", "", 5))) {
            assertThatThrownBy(call::run)
                    .isInstanceOf(UnsupportedQueryException.class)
                    .hasMessageContaining("compact");
        }
    }

    @Test
    void resultsSerialiseWithoutInternals() {
        AddReport report = cases.addAll(List.of(
                Document.named("a").text("gas").source("s").field("v", "5").build()));
        SearchResult result = cases.search("gas", SearchOptions.defaults().withCountBy("v"));
        JsonNode json = JsonMapper.shared()
                .valueToTree(List.of(result, cases.read(cases.find("a").id()), report, cases.verify()));
        assertThat(json.at("/0/hits/0/document").propertyNames())
                .containsExactlyInAnyOrder(
                        "id",
                        "name",
                        "fileName",
                        "title",
                        "date",
                        "size",
                        "version",
                        "fields",
                        "source",
                        "textProblem",
                        "arrivedAt",
                        "invitation",
                        "sentBy");
        assertThat(Stream.of("/0/counts/v/5", "/1/fields/v/0", "/1/text", "/2/counts/ADDED", "/3/documents")
                        .map(path -> json.at(path).asString()))
                .containsExactly("1", "5", "gas", "1", "1");
    }

    @Test
    void aNullOrABadNameIsNamed() {
        Map.<String, Runnable>of(
                        "'status'", () -> Document.named("a").field("status", null),
                        "'due date'", () -> DocumentUpdate.none().withField("due date", "x"),
                        "'tag'", () -> DocumentUpdate.none().withField("tag", (String) null),
                        "'1st'", () -> Sort.descending("1st"),
                        "'amount'", () -> Query.atLeast("amount", (Number) null),
                        "'client'", () -> Query.field("client", null),
                        "title", () -> Document.named("a").title(null),
                        "field's name", () -> ALL.withCountBy((String) null),
                        "document's id", () -> cases.read(null))
                .forEach((named, call) -> assertThatThrownBy(call::run).hasMessageContaining(named));
    }

    private void addValues(String... values) {
        cases.addAll(Stream.of(values)
                .map(value -> Document.named(value).field("v", value).build())
                .toList());
    }

    private record Case(String name, Instant date, BigDecimal amount, String status) {
        Document document() {
            Document.Builder document =
                    Document.named(name).date(date).text("a case").field("status", status);
            return (amount == null ? document : document.field("amount", amount.toPlainString())).build();
        }
    }
}
