package org.veilsearch.sdk.internal.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilsearch.sdk.internal.query.Queries.read;
import static org.veilsearch.sdk.internal.query.Queries.show;
import static org.veilsearch.sdk.internal.text.Samples.ANALYSER;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.QuerySyntaxException;

/** Other engines' operators are refused or noted, and prose is left alone. Each row holds several queries. */
class ForeignSyntaxTest {
    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '`', textBlock = """
            w/10 § a NEAR/5 b ¦ a near/5 b ¦ a NEAR b ¦ NEAR(a b, 5) ¦ NEAR (a b) ¦ near(a,b) ¦ a ONEAR(n=2) b ¦ a NEAR:5 b
            w/10 § a AROUND(5) b ¦ a ADJ b ¦ a ADJ3 b ¦ a pre/3 b ¦ a w/s b ¦ a W/p b ¦ a /s b ¦ a /5 b ¦ a +s b ¦ a NOT /p b
            w/10 § a <-> b ¦ a<2>b ¦ "a b" ~5 ¦ (a b)~5 ¦ "a" /s "b" ¦ matter:(a NEAR/2 b)
            pipe* § wom?n ¦ ?omen ¦ subject:wom??n ¦ manipulat! AND gas ¦ manipulat! w/5 price ¦ %gas ¦ gas% ¦ ba%nana
            pipe* § /joh?n/ ¦ /a.*b/ ¦ name:report*.pdf ¦ from:ann*@example.org
            NOT word § !a ¦ a !(b) ¦ a && !"b c" ¦ a&!b ¦ a BUT NOT b ¦ a ANDNOT b ¦ a % b
            a OR b § a|b ¦ a||b ¦ a |b ¦ {a b} ¦ from:{ann bo} ¦ a XOR b ¦ ~car
            a AND b § a&&b
            brackets § ANY(a b) ¦ ATLEAST5(gas)
            ^ out § a^2 ¦ "a b"^2 ¦ (a b)^0.5 ¦ a~2^3 ¦ ^gas
            after: § [a TO b] ¦ {1 TO 5} ¦ amount:[1 TO *] ¦ date:[2001 to 2002] ¦ 100..500 ¦ $5..$9 ¦ amount:$1..$5 ¦ amount:1,000..2,000
            after: § date>=2001-05-01 ¦ date >= 2001 ¦ amount:>five ¦ amount:<=5k ¦ amount>5 ¦ a<>b ¦ status!=open
            """)
    void refusesWithOurSpelling(String spelling, String queries) {
        for (String query : queries.split(" ¦ ", -1)) {
            assertThatThrownBy(() -> read(query), "%s", query)
                    .isInstanceOf(QuerySyntaxException.class)
                    .hasMessageContaining(spelling);
            assertThat(read('"' + query.replace('"', ' ') + '"').condition().parts())
                    .as("in quotes")
                    .isNotEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '`', textBlock = """
            a OR b § gas or oil ¦ Or else ¦ a xor b ¦ +a b
            as OR § a | b
            NOT word § gas not oil ¦ a ! b
            w/10 § gas near oil ¦ a N5 b ¦ a +5 b ¦ a * b ¦ a SAME b
            pipe* § manipulat! ¦ Hello! ¦ Yahoo! AND gas ¦ analy? ¦ gas OR tes? OR oil ¦ gr[ae]y ¦ colo#r ¦ pipe:* ¦ /regex/
            pipe* § "gas * price" ¦ "pipe* line" ¦ matter:A*3 ¦ matter:A?3
            after: § a..b ¦ amount > 5 ¦ p<0.05
            field:value § author=smith ¦ user.name:ann ¦ _exists_:gas
            built-in fields § is:unread ¦ site:example.org
            after the address § from:ann gas <bo@example.org>
            spaces between words § ありがとう~
            """)
    void notesWhatIsAmbiguous(String spelling, String queries) {
        for (String query : queries.split(" ¦ ", -1)) {
            assertThat(read(query).notes())
                    .as("%s", query)
                    .anyMatch(note -> note.contains(spelling) && note.endsWith("."));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Is it due? ¦ and/or ¦ w/o ¦ w/ cheese ¦ 5% ¦ 5 % of it ¦ C++ ¦ C# ¦ AT&T ¦ gas & oil ¦ US$5 ¦ ~5 ¦ 10^6 ¦ XOR",
                "https://example.org/~a?b=c|d&&e^2~ ¦ example.org/a?b=c ¦ /usr/bin/env ¦ ~/mail ¦ a%20b ¦ 5/1/2001 ¦ n/a",
                "[EXTERNAL] Re: budget ¦ > quoted line ¦ wait... what ¦ +44 20 ¦ 10:30 ¦ /s/ Ann ¦ gas | ¦ 本当?はい ¦ {name}",
                "Ann Lee <ann@example.org> ¦ Ann<123@example.org> ¦ from:<ann@example.org> ¦ own:<a1> ¦ own:or ¦ own:/srv/a",
                "pipe* ¦ name:*.pdf ¦ from:*@example.org ¦ matter:A-1*. ¦ \"wom?n or not\" ¦ \"natural ga*\" ¦ GAS PRICE"
            })
    void leavesProseAndOurOwnSyntaxAlone(String queries) {
        for (String query : queries.split(" ¦ ", -1)) {
            assertThat(read(query).notes()).as("%s", query).isEmpty();
        }
    }

    @Test
    void aNoteIsTwoSentencesAndIsGivenOnce() {
        assertThat(read("a or b or c").notes())
                .containsExactly(
                        "'or' was searched for as text, and not as OR. Write a OR b, in capitals, for either word.");
    }

    @Test
    void builtQueriesHaveNoSyntaxOfAnyEngine() {
        String text = "a NEAR/5 b~ w/3 wom?n || form:c or d!";

        assertThat(show(QueryReader.read(Query.words(text), QueryContext.ofInbox(ANALYSER))
                        .condition()))
                .isEqualTo("and(a [near 5] b [w 3] [wom n] [form c] or d)");
        assertThat(read(Query.words(text).or(Query.any(text)).or(Query.phrase(text)))
                        .notes())
                .isEmpty();
    }
}
