package org.veilsearch.sdk.internal.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilsearch.sdk.internal.query.Queries.assertFails;
import static org.veilsearch.sdk.internal.query.Queries.show;
import static org.veilsearch.sdk.internal.text.Samples.ANALYSER;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.sdk.QuerySyntaxException;
import org.veilsearch.sdk.internal.text.Samples;

class QueryParserTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            Gas price                | and(gas price)
            gas AND price            | and(gas price)
            gas or oil               | and(gas or oil)
            a b OR c -d              | or(and(a b) and(c not(d)))
            gas NOT oil              | and(gas not(oil))
            gas AND NOT(oil)         | and(gas not(oil))
            gas –oil                 | and(gas not(oil))
            (gas OR oil)price        | and(or(gas oil) price)
            gas(a OR b)              | and(gas or(a b))
            (a (b c)) a              | and(a b c)
            a OR (b OR (c)) OR a     | or(a b c)
            NOT NOT a -(-(b c))      | and(a b c)
            -"a b" -subject:c        | and(not([a b]) not(:subject:c))
            ORE NOTE ANDY "OR"       | and(ore note andy or)
            “natural gas” „a b“ «c d» | and([natural gas] [a b] [c d])
            "natural gas".           | [natural gas]
            "gas"                    | gas
            gas - oil -- coal- -     | and(gas oil coal)
            --verbose                | verbose
            gas & oil () ""          | and(gas oil)
            gas price.               | and(gas price)
            (pipe*).                 | pipe*
            pipe**,                  | pipe*
            q3_*                     | q3
            5" pipe 6" valve         | and(5 pipe 6 valve)
            (401(k))                 | [401 k]
            Subject: budget          | :subject:budget
            TITLE:(a OR -b) c        | and(or(:subject:a not(:subject:b)) c)
            subject:(a name:b)       | and(:subject:a :name:b)
            note: this               | and(note this)
            from:Ann@Example.org     | :from:ann@example.org
            from:@example.org        | :from:example.org
            from:example.org         | or(:from:example.org from[example org])
            matter:A-123             | :matter:a-123
            matter:(A-1 OR “B 2”)    | or(:matter:a-1 :matter:b 2)
            url:https://example.org  | :url:https://example.org
            """)
    void parses(String query, String expected) {
        assertThat(show(parse(query))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '`', textBlock = """
            a w/10 b                       § near9(a, b)
            x a W/1 b* y                   § and(x near0(a, b*) y)
            smith-jo* w/255 "natural gas"  § near254(smith jo*, natural gas)
            x NOT a w/2 b OR c             § or(and(x not(near1(a, b))) c)
            subject:(a w/2 b)              § subjectnear1(a, b)
            from:a w/2 from:b              § fromnear1(a, b)
            "a b a"~10.                    § near10(a, b, a)
            "a b"~0 "c"~3                  § and([a b] c)
            ab~ abc~ abcde~ abcdef~,       § and(ab~0 abc~1 abcde~1 abcdef~2)
            -Ab~2 name:Skiling~1           § and(not(ab~2) name:skiling~1)
            a || b && c                    § or(a and(b c))
            (a)|"b"                        § or(a b)
            +a +subject:b +(c OR d) -e     § and(a :subject:b or(c d) not(e))
            from:Ann Lee <Ann@example.org> gas        § and(:from:ann@example.org gas)
            -to: "Lee, Ann" <ann@example.org>.        § not(:to:ann@example.org)
            From: Lee, Ann K. (Legal)<ann@example.org> § :from:ann@example.org
            from:Ann Lee [mailto:ann@example.org]     § :from:ann@example.org
            from:ann@example.org <ann@example.org>    § :from:ann@example.org
            from:ann OR bo <b@c>                      § or(:from:ann and(bo [b c]))
            from:ann -bo <b@c>                        § and(:from:ann not(bo) [b c])
            from:ann to:Bo <b@c>                      § and(:from:ann :to:b@c)
            from:a@b gas <b@c>                        § and(:from:a@b gas [b c])
            """)
    void parsesNearnessSimilarWordsAndPastedMailboxes(String query, String expected) {
        assertThat(show(parse(query))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '`', textBlock = """
            a w/2 b w/2 c     § 8  § exactly two
            (a OR b) w/2 c    § 9  § exactly two
            a w/2 (b OR c)    § 2  § exactly two
            a w/2 -b          § 2  § exactly two
            a NOT w/2 b       § 6  § exactly two
            w/2 b             § 0  § exactly two
            a w/2             § 2  § exactly two
            a w/2 &           § 6  § on each side
            a~ w/2 b          § 0  § on each side
            subject:a w/2 b   § 10 § one field
            matter:(a w/2 b)  § 10 § only on bare words
            a w/0 b           § 2  § from 1 to 255
            a w/256 b         § 2  § from 1 to 255
            a w/99999999999 b § 2  § from 1 to 255
            "a b"~            § 0  § from 0 to 255
            "a b"~256         § 0  § from 0 to 255
            "a* b"~2          § 0  § cannot be combined
            "a b"*~2          § 0  § cannot be combined
            pipe*~            § 0  § cannot be combined
            gas~0             § 0  § 1 or 2 edits
            gas~3             § 0  § 1 or 2 edits
            gas~0.8           § 0  § 1 or 2 edits
            smith-jones~      § 0  § of one word
            matter:abc~       § 7  § only on bare words
            """)
    void refusesWhatNearnessAndTheTildeCannotMean(String query, int position, String fault) {
        assertFails(query, position, fault);
    }

    @Test
    void aPhraseNamesTheTermsThatItNeeds() {
        assertThat(parse("subject:\"to be to\""))
                .isEqualTo(new Condition.Phrase(
                        "subject", List.of("to", "be", "to"), List.of(":subject:to", ":subject:be"), true));
        assertThat(parse("東京都")).isEqualTo(new Condition.Phrase("", List.of("東京都"), List.of("東京", "京都"), false));
        assertThat(parse("東京")).isEqualTo(new Condition.Term("東京"));
        assertThat(parse("smith-jo*"))
                .isEqualTo(new Condition.Phrase("", List.of("smith", "jo*"), List.of("smith"), false));
    }

    @Test
    void datesStartAtMidnightUtc() {
        assertThat(parse("after:2001/5/2."))
                .isEqualTo(new Condition.Dates(Instant.parse("2001-05-02T00:00:00Z"), Instant.MAX));
        assertThat(parse("before:2001-06"))
                .isEqualTo(new Condition.Dates(Instant.MIN, Instant.parse("2001-06-01T00:00:00Z")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~                    | 0  | is empty
            ~  ~                  | 0  | is empty
            ~ - ... *~            | 1  | only letters and digits
            gas "natural          | 4  | quote is never closed
            gas (a OR (b)         | 4  | '(' is never closed
            gas) oil              | 3  | closes nothing
            OR gas                | 0  | OR needs a word before
            gas OR                | 4  | OR needs a word after
            gas OR OR oil         | 4  | OR needs a word after
            gas OR &              | 4  | OR needs a word after
            AND gas               | 0  | AND needs a word before
            gas AND OR oil        | 4  | AND needs a word after
            gas NOT               | 4  | NOT needs a word after
            gas from:             | 4  | no value
            from:@                | 0  | no value
            subject:* gas         | 0  | no value
            from: to:bo           | 0  | no value
            subject:-gas          | 8  | minus before the field
            from:-ann             | 5  | minus before the field
            gas *line             | 4  | * can only end a word
            pi*e                  | 2  | * can only end a word
            after:yesterday       | 6  | not a date
            after:05/01/2001      | 6  | not a date
            after:2001-05-01T10:30 | 6 | not a date
            gas before:2001-02-29 | 11 | no such date
            before:2001-13        | 7  | no such date
            """)
    void pointsAtTheFault(String query, int position, String fault) {
        assertFails(query, position, fault);
    }

    @Test
    void aMessageGivesPlaceCauseAndWayOutOnOneLine() {
        assertThatThrownBy(() -> parse("😀 gas (oil\nOR coal"))
                .hasMessage("At character 7 of the query ('(oil OR coal'): this '(' is never closed."
                        + " Add a ')' after the group, or remove the '('");
    }

    @Test
    void boundsTheSizeOfAQuery() {
        assertThat(parse("(".repeat(32) + "a" + ")".repeat(32))).isEqualTo(new Condition.Term("a"));
        assertFails("(".repeat(33) + "a" + ")".repeat(33), 32, "more than 32 deep");

        String most = IntStream.range(0, 256).mapToObj(i -> "w" + i).collect(joining(" "));
        assertThat(((Condition.And) parse(most)).parts()).hasSize(256);
        assertFails(most + " more", most.length() + 1, "more than 256");

        assertThat(parse("NOT ".repeat(2_000) + "a")).isEqualTo(new Condition.Term("a"));
        assertFails("a".repeat(8_193), 8_192, "longer than 8192");

        assertThat(parse("a".repeat(220) + "*")).isEqualTo(new Condition.Prefix("a".repeat(220)));
        assertFails("a".repeat(221) + "*", 0, "Shorten it");
    }

    @Test
    void anyInputGivesAFlatQueryOrASyntaxError() {
        List<String> syntax = List.of(
                "(",
                ")",
                "\"",
                "“",
                "-",
                " ",
                " ",
                "*",
                ":",
                " OR ",
                " AND ",
                "NOT ",
                "from:",
                "subject:",
                "after:",
                "own:",
                "2001",
                "-02",
                "@",
                "<",
                ">",
                ".",
                "://",
                "~",
                "~2",
                " w/3 ",
                " | ",
                "+",
                "?",
                "!",
                "x:",
                "..",
                "[",
                "{",
                "a",
                "b");
        Random random = new Random(1);
        int parsed = 0;
        int rounds = 100_000;
        for (int i = 0; i < rounds; i++) {
            StringBuilder typed = new StringBuilder();
            for (int pieces = 1 + random.nextInt(10); pieces > 0; pieces--) {
                typed.append(
                        random.nextInt(4) == 0
                                ? Samples.awkwardText(random, 2)
                                : syntax.get(random.nextInt(syntax.size())));
            }
            try {
                ParsedQuery read = Queries.read(typed.toString());
                read.respelled(word -> Optional.of("x"));
                read.notes().forEach(note -> assertThat(note).doesNotContainPattern("\\R|\\p{Cc}"));
                Condition query = read.condition();
                assertFlat(query);
                PlainText itself = new PlainText(ANALYSER, Samples.NO_METADATA, typed.toString());
                assertThat(itself.snippet(query).text()).hasSizeLessThanOrEqualTo(SnippetCutter.MAX_CHARS);
                parsed++;
            } catch (QuerySyntaxException e) {
                assertThat(e.position()).isBetween(0, typed.length() - 1);
                assertThat(e.getMessage()).doesNotContainPattern("\\R|\\p{Cc}");
            }
        }
        assertThat(parsed).isBetween(rounds / 5, rounds * 4 / 5);
    }

    @Test
    void flatteningKeepsTheMeaning() {
        Random random = new Random(2);
        for (int i = 0; i < 2_000; i++) {
            Condition tree = randomTree(random, 4);
            Condition parsed = parse(type(tree));
            assertFlat(parsed);
            for (String present : List.of("", "a", "b", "c", "ab", "ac", "bc", "abc")) {
                assertThat(holds(parsed, present)).as(type(tree)).isEqualTo(holds(tree, present));
            }
        }
    }

    private static boolean holds(Condition query, String letters) {
        return query.holds(leaf -> letters.contains(((Condition.Term) leaf).term()));
    }

    private static Condition randomTree(Random random, int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(4)) {
            case 0 -> new Condition.Term(Character.toString('a' + random.nextInt(3)));
            case 1 -> new Condition.Not(randomTree(random, depth - 1));
            case 2 -> new Condition.And(List.of(randomTree(random, depth - 1), randomTree(random, depth - 1)));
            default -> new Condition.Or(List.of(randomTree(random, depth - 1), randomTree(random, depth - 1)));
        };
    }

    private static String type(Condition query) {
        if (query instanceof Condition.Not not) {
            return "NOT " + type(not.part());
        }
        if (query instanceof Condition.Term term) {
            return term.term();
        }
        String operator = query instanceof Condition.And ? " " : " OR ";
        return query.parts().stream().map(QueryParserTest::type).collect(joining(operator, "(", ")"));
    }

    private static void assertFlat(Condition query) {
        if (query instanceof Condition.And || query instanceof Condition.Or) {
            assertThat(query.parts()).hasSizeGreaterThan(1).doesNotHaveDuplicates();
        } else if (query instanceof Condition.Phrase phrase) {
            assertThat(phrase.terms()).isNotEmpty();
        }
        for (Condition part : query.parts()) {
            assertThat(part).doesNotHaveSameClassAs(query);
            assertFlat(part);
        }
    }

    private static Condition parse(String query) {
        return QueryParser.parse(query, ANALYSER);
    }
}
