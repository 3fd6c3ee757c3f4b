package org.veilsearch.sdk.internal.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilsearch.sdk.internal.query.Queries.assertFails;
import static org.veilsearch.sdk.internal.query.Queries.read;
import static org.veilsearch.sdk.internal.query.Queries.show;
import static org.veilsearch.sdk.internal.text.Samples.ANALYSER;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.internal.text.Metadata;

/** The people are fictional. */
class QueryReaderTest {
    private static final Document MAIL = Document.named("1")
            .text("gas note urgent")
            .field("from", "Ann Lée <a.lee@mail.example.org>")
            .field("to", "\"chief@example.net\" <cy@example.org.test>")
            .field("tenant", "Acme")
            .keyword("see Project:X-1")
            .build();

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '`', textBlock = """
            ann § true
            "ann lee" gas § true
            le* cy § true
            lea~ § true
            lee w/1 ann § true
            "lee ann"~1 § true
            a.lee@mail.example.org § true
            mail.example.org @example.org § true
            mailto:a.lee@mail.example.org § true
            Ann Lee <a.lee@mail.example.org> § true
            note:urgent § true
            -memo:"note urgent" § true
            note:(oil OR urgent) § true
            -ann § false
            subject:ann § false
            ann w/9 gas § false
            lee@mail.example.org § false
            chief@example.net § false
            -note:urgent § false
            urgent:note § false
            """)
    void bareWordsFindPeopleAndUnknownLabelsAreText(String query, boolean expected) {
        assertThat(finds(Query.parse(query))).isEqualTo(expected);
    }

    @Test
    void onlyFullTextExpandsBareWords() {
        assertThat(show(read("a -b*").condition())).isEqualTo("and(or(a :from:a :to:a) not(or(b* :from:b* :to:b*)))");
        assertThat(show(read("a@b.c").condition())).isEqualTo("or([a b c] :from:a@b.c :to:a@b.c)");
        assertThat(show(QueryReader.read(Query.parse("a form:b"), QueryContext.ofInbox(ANALYSER))
                        .condition()))
                .isEqualTo("and(a :form:b)");
        assertThat(QueryReader.read(Query.parse("matter:a form:b"), QueryContext.ofInbox(ANALYSER))
                        .notes())
                .singleElement()
                .asString()
                .contains("Write from:");
        assertThat(read("a".repeat(220) + "*").condition().parts()).hasSize(3);
    }

    @Test
    void aSlipInAFieldIsAnError() {
        assertFails("form:ann", 0, "Write from:");
        assertFails("gas -Form:ann", 5, "Write from:");
        assertFails("NOT titel:(a b)", 4, "Write title:");
        assertFails("mater:\"A 1\"", 0, "Write matter:");
        assertThat(show(QueryReader.read(Query.parse("form:w2"), new QueryContext(ANALYSER, true, () -> Set.of("form")))
                        .condition()))
                .isEqualTo(":form:w2");
    }

    @Test
    void asksForOwnFieldsOnceAndOnlyForAnOwnLabel() {
        AtomicInteger calls = new AtomicInteger();
        QueryContext context = new QueryContext(ANALYSER, true, () -> Set.of("own" + calls.incrementAndGet()));

        QueryReader.read(Query.parse("Re: from:a https://b \"x:y\"").and(Query.field("own1", "a")), context);
        assertThat(calls).hasValue(0);
        QueryReader.read(Query.parse("own1:a other:b").and(Query.parse("third:c")), context);
        assertThat(calls).hasValue(1);
    }

    @Test
    void aBuiltFieldIsExactAndATypedOneFolds() {
        assertThat(finds(Query.field("Tenant", "Acme").and(Query.field("project", "X-1"))))
                .isTrue();
        for (String other : List.of("acme", "Acme ", "Acmé", "Acm*", "")) {
            assertThat(finds(Query.field("tenant", other))).isFalse();
        }
        assertThat(finds(Query.field("project", "x-1"))).isFalse();
        assertThat(finds(Query.field("from", "ANN LEE"))).isTrue();
        assertThat(QueryParser.parse("tenant:acme", ANALYSER).holds(plainText()::has))
                .isTrue();
    }

    @Test
    void countsTypedWordsTowardsTheLimit() {
        List<Function<String, Query>> forms = List.of(
                Query::parse,
                Query::words,
                Query::any,
                Query::phrase,
                text -> Query.parse('"' + text + '"'),
                text -> Query.parse('"' + text + "\"~3"),
                text -> Query.parse(text.replace(' ', '-')));
        String most = IntStream.range(0, 256).mapToObj(i -> "x" + i).collect(joining(" "));
        for (Function<String, Query> form : forms) {
            assertThat(read(form.apply(most)).notes()).isEmpty();
            assertThatThrownBy(() -> read(form.apply(most + " more"))).hasMessageContaining("more than 256");
            assertThatThrownBy(() -> read(form.apply(most).and(Query.field("own", "a"))))
                    .hasMessageContaining("more than 256");
        }
        assertThatThrownBy(() -> read("東".repeat(258))).hasMessageContaining("more than 256");
        assertThatThrownBy(() -> read(Query.any("?!"))).hasMessageContaining("no letter or digit");
    }

    @Test
    void freeTextIsAPositiveAny() {
        assertThat(read(Query.any("a").and(Query.parse("b"))).isFreeText()).isTrue();
        assertThat(read(Query.not(Query.not(Query.any("a")))).isFreeText()).isTrue();
        assertThat(read(Query.not(Query.any("a")).and(Query.parse("b"))).isFreeText())
                .isFalse();
    }

    @Test
    void respellsOnlyPositiveBareWords() {
        assertThat(respelled(Query.parse(
                        "Gäs  AND “Oil, pri”* -no -(a -yes) subject:b c* d~ 42 東京 e-f w/2 g \"h i\"~2 Jo's")))
                .hasValue(
                        "<gas>  AND “<oil>, pri”* -no -(a -<yes>) subject:b c* d~ 42 東京 <e>-<f> w/2 <g> \"<h> <i>\"~2 <jo>'s");
        assertThat(respelled(Query.words("a* -b a").and(Query.phrase("c")).and(Query.field("own", "d"))))
                .hasValue("<a>* -<b> <a>");
        assertThat(respelled(Query.any("Why *so*?"))).hasValue("<why> *<so>*?");
        assertThat(respelled(Query.parse("a.b@c.d.net e.org."))).hasValue("<a>.<b>@<c>.<d>.net <e>.org.");
        assertThat(respelled(Query.not(Query.parse("a -b")))).hasValue("a -<b>");
        assertThat(respelled(Query.words("a").and(Query.parse("b")))).isEmpty();
        assertThat(respelled(Query.phrase("a b"))).isEmpty();
        assertThat(read("Gas").respelled(Optional::of)).isEmpty();
        assertThat(read("Gas Prise").respelled(word -> Optional.of("price").filter(unused -> word.equals("prise"))))
                .hasValue("Gas price");
    }

    private static Optional<String> respelled(Query query) {
        return read(query).respelled(word -> Optional.of("<" + word + ">"));
    }

    private static boolean finds(Query query) {
        return read(query).condition().holds(plainText()::has);
    }

    private static PlainText plainText() {
        return new PlainText(ANALYSER, Metadata.of(MAIL), MAIL.text());
    }
}
