package org.veilsearch.sdk.internal.segment;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.veilsearch.fuzz.Offline;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.QuerySyntaxException;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.internal.document.DocumentParsers;
import org.veilsearch.sdk.internal.hxt.HxtKind;
import org.veilsearch.sdk.internal.lists.ListFormat;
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
        ForgedSegments segments = new ForgedSegments(Offline.keys(Scheme.HXT).profile());
        SegmentFormat lists = new ListFormat(segments, new HxtKind(), Integer.MAX_VALUE);
        Segment segment = segments.write(lists, List.of(DocumentParsers.SUMMARY));
        return List.of(Parser.ofText(
                "qury",
                typed -> {
                    read(typed);
                    segments.search(lists, segment, Query.parse(typed));
                },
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

    private static void read(String typed) {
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
    }
}
