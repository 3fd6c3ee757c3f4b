package org.veilsearch.sdk.internal.segment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.QuerySyntaxException;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.UnsupportedQueryException;

/** Ranking, free text, suggestions and completions. */
class FindingTest {
    private static final SearchOptions BEST = SearchOptions.defaults().withSort(Sort.BEST);

    @Test
    void bestFirstWeighsFrequencyRarityAndTheTitleAndPagesAgree() {
        DocumentCollection collection = new MemoryService(Scheme.COMPACT).device();
        collection.addAll(List.of(
                document("once", "", "gas a b c d e f g", 4),
                document("thrice", "", "gas gas gas c d e f g", 3),
                document("titled", "gas", "gas gas c d e f g", 2),
                document("rare", "", "turbine a b c d e f g", 1)));
        assertThat(find(collection, "gas", BEST)).containsExactly("titled", "thrice", "once");
        assertThat(find(collection, "c OR turbine", BEST)).startsWith("rare");
        assertThat(find(collection, "gas", BEST.withOffset(1).withLimit(1))).containsExactly("thrice");
        assertThat(collection.search("gas", BEST).hits().stream()
                        .map(hit -> -hit.relevance().orElseThrow())
                        .toList())
                .isSorted()
                .allMatch(negated -> negated < 0);
        assertThat(find(collection, "gas", SearchOptions.defaults())).containsExactly("once", "thrice", "titled");
        assertThat(collection.search("gas").hits())
                .allMatch(hit -> hit.relevance().isEmpty());
        assertThat(find(collection, "gas", BEST.withSort(Sort.OLDEST).withLimit(2)))
                .containsExactly("titled", "thrice");
    }

    @Test
    void aWordInAnAddressDoesNotBeatTheTextsAboutIt() {
        DocumentCollection collection = new MemoryService(Scheme.COMPACT).device();
        List<Document> documents = new ArrayList<>(List.of(
                Document.named("spam")
                        .text("buy now")
                        .field("to", "gas@example.org")
                        .build(),
                document("about", "gas", "gas gas price", 1)));
        IntStream.range(0, 40).forEach(i -> documents.add(document("f" + i, i < 8 ? "gas" : "oil", "a b c", 1)));
        collection.addAll(documents);

        assertThat(find(collection, "gas", BEST)).startsWith("about").endsWith("spam");
    }

    @Test
    void freeTextFollowsTheCollectionsLanguageAndComesBestFirst() {
        DocumentCollection german =
                new MemoryService(CollectionOptions.of(Scheme.COMPACT).withLanguage("de")).device();
        DocumentCollection english = new MemoryService(Scheme.COMPACT).device();
        for (DocumentCollection collection : List.of(german, english)) {
            collection.addAll(List.of(
                    document("beide", "", "Die Häuser und ihre Verträge", 1),
                    document("eins", "", "Die Verträge", 2),
                    document("keins", "", "Die Sonne", 3)));
        }
        SearchResult result = german.search(Query.any("die Haus, Vertrag?"));
        assertThat(QueryFormsTest.names(result)).containsExactly("beide", "eins");
        assertThat(result.hits().get(0).snippet().orElseThrow().highlights()).hasSize(2);
        assertThat(english.search(Query.any("Haus")).total()).isZero();
        assertThat(german.search("Haus").total()).as("a bare word stays exact").isZero();
    }

    @Test
    void whatAnInflectionOrADomainFindsIsNotCalledMisspelt() {
        DocumentCollection collection = new MemoryService(Scheme.COMPACT).device();
        collection.add(Document.named("mail")
                .text("the next report")
                .field("from", "ann@example.net")
                .build());
        for (Query query : List.of(Query.any("reports"), Query.parse("example.net"), Query.parse("ann@example.net"))) {
            SearchResult result = collection.search(query);
            assertThat(result.total()).isOne();
            assertThat(result.suggestion()).isEmpty();
        }
        assertThat(collection.search(Query.any("reprot")).suggestion()).contains("report");
        assertThat(collection.search("reports").suggestion()).contains("report");
    }

    @Test
    void theLargestQueriesAreAnswered() {
        DocumentCollection collection = new MemoryService(Scheme.COMPACT).device();
        List<String> words = IntStream.range(0, 3000).mapToObj(i -> "w" + i).toList();
        collection.addAll(
                List.of(document("all", "", String.join(" ", words), 1), document("other", "", "w2998 oil", 1)));
        assertThat(collection
                        .search(Query.any(String.join(" ", words.subList(0, 256))))
                        .total())
                .isOne();
        assertThat(collection
                        .search(String.join(" OR ", words.subList(0, 256)), BEST)
                        .total())
                .isOne();
        assertThat(find(collection, "\"w2998 w\"*", BEST)).containsExactly("all");
        assertThatThrownBy(() -> collection.search("oil w/3 w*")).isInstanceOf(UnsupportedQueryException.class);
    }

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "HXT"})
    void aRemovedDocumentLeavesSuggestionsCompletionsAndFieldsAtOnce(Scheme scheme) {
        DocumentCollection collection = new MemoryService(scheme).device();
        List<Document> documents = new ArrayList<>(List.of(
                Document.named("secret")
                        .text("skilling sketch")
                        .field("matter", "x")
                        .build(),
                document("typo", "", "pipelnie", 1)));
        IntStream.range(0, 12).forEach(i -> documents.add(document("f" + i, "", "pipeline sky matter y", 1)));
        collection.addAll(documents);
        assertThat(collection.search("Skiling -pipelien").suggestion()).contains("skilling -pipelien");
        assertThat(collection.search("pipelnie").suggestion())
                .as("it finds very little")
                .contains("pipeline");
        assertThat(collection.search("pipeline sketch").suggestion()).isEmpty();
        assertThat(collection.complete("SK", 5)).containsExactly("sky", "sketch", "skilling");
        assertThatThrownBy(() -> collection.complete("sk", -1)).hasMessageContaining("cannot be negative");
        assertThat(collection.search("matter:y"))
                .returns(0L, SearchResult::total)
                .returns(List.of(), SearchResult::notes);
        assertThatThrownBy(() -> collection.search("-mater:x")).isInstanceOf(QuerySyntaxException.class);

        collection.remove(List.of(collection.find("secret").id()));
        assertThat(collection.search("skiling").suggestion()).isEmpty();
        assertThat(collection.complete("sk", 5)).containsExactly("sky");
        assertThat(collection.search("matter:y").total()).isEqualTo(12);
        assertThat(collection.search("matter:y").notes()).hasSize(1);
    }

    @Test
    void newTextWithAProblemReplacesADocumentThatHasNoOriginal() {
        DocumentCollection collection = new MemoryService(Scheme.COMPACT).device();
        Document.Builder note = Document.named("note").source("note").withoutOriginal();
        collection.add(note.text("gas").build());
        collection.add(note.text("oil").textProblem("its last page is missing").build());
        assertThat(collection.search("oil -gas").total()).isOne();
    }

    @Test
    void halfACharacterInAFieldIsRefusedAndInATextIsHarmless() {
        DocumentCollection collection = new MemoryService(Scheme.COMPACT).device();
        assertThatThrownBy(() -> collection.add(
                        Document.named("a").field("tenant", "acme\uD83D").build()))
                .hasMessageContaining("half of a character");
        collection.add(Document.ofText("b", "gas\uD83D oil"));
        assertThat(collection.verify()).returns(1L, Report::documents).returns(List.of(), Report::problems);
    }

    @Test
    void hxtNamesCompactForWhatItCannotAnswer() {
        DocumentCollection collection = new MemoryService(Scheme.HXT).device();
        assertThatThrownBy(() -> collection.search("gas", BEST))
                .isInstanceOf(UnsupportedQueryException.class)
                .hasMessageContaining("compact");
        assertThatThrownBy(() -> collection.search(Query.any("gas")))
                .isInstanceOf(UnsupportedQueryException.class)
                .hasMessageContaining("compact");
    }

    private static List<String> find(DocumentCollection collection, String query, SearchOptions options) {
        return QueryFormsTest.names(collection.search(query, options));
    }

    private static Document document(String name, String title, String text, int day) {
        return Document.named(name)
                .title(title)
                .text(text)
                .date(Instant.EPOCH.plus(Duration.ofDays(day)))
                .build();
    }
}
