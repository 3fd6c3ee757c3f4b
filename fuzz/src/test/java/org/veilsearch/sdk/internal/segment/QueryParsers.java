package org.veilsearch.sdk.internal.segment;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.fuzz.Offline;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.QuerySyntaxException;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.internal.compact.LuceneFormat;
import org.veilsearch.sdk.internal.document.DocumentParsers;
import org.veilsearch.sdk.internal.hxt.ListFormat;
import org.veilsearch.sdk.internal.language.Language;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.query.ParsedQuery;
import org.veilsearch.sdk.internal.query.PlainText;
import org.veilsearch.sdk.internal.query.QueryContext;
import org.veilsearch.sdk.internal.query.QueryReader;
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
        SegmentFormat lists = new ListFormat(segments, Integer.MAX_VALUE);
        Segment segment = segments.write(lists, List.of(DocumentParsers.SUMMARY));
        SegmentFormat lucene = new LuceneFormat(segments, Language.ENGLISH);
        Segment compact = segments.write(lucene, List.of(DocumentParsers.SUMMARY));
        Consumer<Query> search = query -> {
            segments.search(lucene, compact, query);
            try {
                segments.search(lists, segment, query);
            } catch (VeilsearchException e) {
                // Posting lists refuse free text, and have no texts here to confirm a phrase on.
            }
        };
        return List.of(Parser.ofText(
                "qury",
                typed -> search(typed, search),
                "(gas OR oil) AND price -coal NOT (a OR -b)",
                "\"natural gas\" pipe* “naïve ﬁne*” 東京都",
                "from:ann@example.org subject:(budget OR \"a b\") to:bo name:memo.txt matter:A-123",
                "after:2001-05-01 before:2001-06 after:1999",
                "matter:>=5000 matter:1.5..2e+3 date:2024-01..2024-03-31 size:<10 after:2001/5/1,",
                "from:Ann Lee [mailto:ann@example.org] to:ann lee <ann@example.org>",
                "price w/10 \"natural ga\"* \"gas of price\"~3 -skiling~ subject:budgte~1",
                "from:Ann Lee (Legal) <ann@example.org> to: \"Lee, Bo\" <bo@example.org> note:(a b) example.org",
                "+a || b | c && d or Hello! a..b /tmp/ x=1 matter:A-3*"));
    }

    public static void highlight(Snippet snippet) {
        int end = 0;
        for (Snippet.Span span : snippet.highlights()) {
            Parser.check(end <= span.start() && span.start() <= span.end(), "highlights overlap");
            end = span.end();
        }
        Parser.check(end <= snippet.text().length(), "a highlight is outside its snippet");
    }

    private static void search(String typed, Consumer<Query> search) {
        if (!ANALYSER.words(typed).isEmpty() && typed.length() < 64) {
            search(Query.any(typed).or(Query.words(typed)).or(Query.field("matter", typed)), typed, search);
        }
        search(Query.parse(typed), typed, search);
    }

    private static void search(Query built, String typed, Consumer<Query> search) {
        ParsedQuery parsed;
        try {
            parsed = QueryReader.read(built, new QueryContext(ANALYSER, true, () -> Set.of("matter")));
        } catch (QuerySyntaxException e) {
            Parser.check(e.position() >= 0 && e.position() <= typed.length(), "an error points outside the query");
            throw e;
        }
        Parser.check(parsed.respelled(Optional::of).isEmpty(), "a suggestion changes nothing");
        parsed.respelled(word -> Optional.of(word + "x"));
        parsed.notes().forEach(note -> Parser.check(note.lines().count() == 1, "a note is not one line"));
        Condition query = parsed.condition();
        PlainText plain = new PlainText(ANALYSER, METADATA, TEXT + " " + typed);
        query.holds(plain::has);
        highlight(plain.snippet(query));
        search.accept(built);
    }
}
