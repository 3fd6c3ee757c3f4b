package org.veilsearch.sdk.internal.segment;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.fuzz.Forgery;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.sdk.QuerySyntaxException;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.query.PlainText;
import org.veilsearch.sdk.internal.query.QueryParser;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Metadata;

/** Queries as they are typed. Each is planned, evaluated and highlighted. */
public final class QueryParsers {
    private static final Analyser ANALYSER = Analyser.ofVersion(Analyser.LATEST);
    private static final Metadata METADATA = new Metadata(
            "memo.txt", "Budget", Instant.EPOCH, Map.of("from", List.of("Ann <ann@example.org>")), List.of());
    private static final String TEXT = "The price of natural gas, by pipe to 東京都 🙂";

    private QueryParsers() {}

    public static List<Parser> all() {
        SortedMap<String, int[]> lists = new TreeMap<>();
        ANALYSER.terms(METADATA, TEXT).forEach(term -> lists.put(term, new int[] {0}));
        Encoder out = Forgery.format("STAB").encoder();
        Dictionary.write(out, lists, 0, (term, list) -> new byte[0]);
        Dictionary dictionary = Forgery.format("STAB").decode(out.finish(), Dictionary::read);
        return List.of(Parser.ofText(
                "qury",
                typed -> search(typed, dictionary),
                "(gas OR oil) AND price -coal NOT (a OR -b)",
                "\"natural gas\" pipe* “naïve ﬁne*” 東京都",
                "from:ann@example.org subject:(budget OR \"a b\") to:bo name:memo.txt matter:A-123",
                "after:2001-05-01 before:2001-06 after:1999"));
    }

    public static void highlight(Snippet snippet) {
        int end = 0;
        for (Snippet.Span span : snippet.highlights()) {
            Parser.check(end <= span.start() && span.start() <= span.end(), "highlights overlap");
            end = span.end();
        }
        Parser.check(end <= snippet.text().length(), "a highlight is outside its snippet");
    }

    private static void search(String typed, Dictionary dictionary) {
        Condition query;
        try {
            query = QueryParser.parse(typed, ANALYSER);
        } catch (QuerySyntaxException e) {
            Parser.check(e.position() >= 0 && e.position() <= typed.length(), "an error points outside the query");
            throw e;
        }
        PlainText plain = new PlainText(ANALYSER, METADATA, TEXT + " " + typed);
        query.holds(plain::has);
        highlight(plain.snippet(query));
        Plan.of(query, List.of(dictionary)).forEach(Plan::lookups);
    }
}
