package org.veilsearch.sdk.internal.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilsearch.sdk.internal.text.Samples.ANALYSER;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.internal.text.Metadata;

/** What a typed query finds. The people are fictional. */
class SearchExamplesTest {
    private static final Document MAIL = Document.named("2001/q3_report.xlsx")
            .title("Re: Budget review")
            .text("The natural gas price fell.")
            .date(Instant.parse("2001-05-01T00:00:00Z"))
            .field("from", "Ann Lée <A.Lee@mail.example.org>")
            .field("to", "bo.chen@example.net")
            .field("to", "\"chief@example.org\" <cy.diaz@example.org.test>")
            .field("to", "山田太郎 <taro@my-firm.example>")
            .field("matter", "A-123")
            .field("client", "Acme  Inc.")
            .field("firm", "Inc.")
            .field("state", "OR")
            .field("offset", "-5")
            .field("path", "/srv/a:b")
            .keyword("top secret")
            .keyword("project:x-1")
            .build();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            enron                | Enron's plan
            enron                | Enron’s plan
            enron                | Enronʼs plan
            Enron's              | Enron
            brien                | O'Brien
            O’Sullivan           | O'Sullivan
            jones                | smith-jones
            smith-jones          | Smith Jones
            report               | q3_report.xlsx
            q3_report            | q3_report.xlsx
            next                 | end.Next
            strasse              | Straße
            STRAẞE               | strasse
            istanbul             | İSTANBUL
            isik                 | ışık
            οδοσ                 | ΟΔΌΣ
            lodz                 | Łódź
            file                 | ﬁle
            abc123               | ＡＢＣ１２３
            123                  | ١٢٣
            acme                 | Acme™
            co2                  | CO₂
            claim                | claim¹
            b                    | a^b`c
            "to be or not to be" | To be, or not to be:
            東京                 | 私は東京都に住む
            東京都               | 私は東京都に住む
            都                   | 私は東京都に住む
            東京*                | 私は東京都に住む
            "東京 都"            | 私は東京都に住む
            iphone               | 新しいiPhoneを買う
            iPhoneを             | 新しいiPhoneを買う
            ガス                 | ｶﾞｽ料金
            한국                 | 한국말로 합니다
            ภาษา                 | ฉันเรียนภาษาไทย
            𠮷田                 | 𠮷田さん
            pipe*                | pipelines
            smith-jo*            | smith-jones
            "natural ga"*        | natural gas
            10:30                | at 10:30 sharp
            401(k)               | a 401(k) plan
            https://example.org/a?b=c*d | see https://example.org/a?b=c*d.
            mailto:ann@example.org | <mailto:ann@example.org>
            C:\\Users\\ann       | in C:\\Users\\ann
            std::vector          | a std::vector
            Re: budget           | Re: budget
            """)
    void finds(String query, String text) {
        assertThat(matches(query, Document.ofText("-", text))).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            s                    | Enron's plan
            pipe                 | pipeline
            line*                | pipeline
            smith-jones          | jones smith
            smith-jo*            | smith and jones
            "to be or not to be" | to be or not be to
            東京                 | 東。京
            東京都               | 東京と京都
            バス                 | パス
            ビール               | ビル
            ข้าว                  | ข่าว
            matter:A-123         | matter:A-123
            """)
    void doesNotFind(String query, String text) {
        assertThat(matches(query, Document.ofText("-", text))).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            budget xlsx gas secret                  | true
            ann                                     | false
            "review the"                            | false
            "top secret"                            | true
            project:x-1                             | true
            subject:budget title:"budget review"    | true
            subject:gas                             | false
            name:q3_report name:rep* name:*.xlsx    | true
            from:a.lee@mail.example.org             | true
            from:<A.Lee@Mail.Example.org>.          | true
            from:"Ann Lee <a.lee@mail.example.org>" | true
            from:lee@mail.example.org               | false
            from:a.lee@example.org                  | false
            from:mail.example.org from:example.org. | true
            from:@example.org from:*@example.org    | true
            from:*.example.org from:example         | true
            from:ample.org                          | false
            from:ann from:lee from:"ann lee"        | true
            from:a.lee from:a.lee@ from:a.lee@ma*   | true
            from:bo                                 | false
            to:bo.chen to:bo.ch* to:example.net     | true
            to:bo.diaz                              | false
            to:chief@example.org                    | false
            to:@example.org                         | false
            to:山田 to:my-firm                      | true
            matter:A-123 matter:a-123. matter:A-1*  | true
            matter:123                              | false
            matter:A123                             | false
            matter:"A-1*"                           | false
            client:"acme inc." firm:Inc.            | true
            client:acme                             | false
            state:OR offset:-5 path:/srv/a:b        | true
            matter:* -other:*                       | true
            after:2001-05-01 before:2001-05-02      | true
            after:2001-05 after:2001 before:2002    | true
            before:2001-05-01                       | false
            before:2001-05                          | false
            after:2001-05-02                        | false
            """)
    void decidesFieldsAndDates(String query, boolean expected) {
        assertThat(matches(query, MAIL)).isEqualTo(expected);
    }

    private static boolean matches(String query, Document document) {
        return QueryParser.parse(query, ANALYSER)
                .holds(new PlainText(ANALYSER, Metadata.of(document), document.text())::has);
    }
}
