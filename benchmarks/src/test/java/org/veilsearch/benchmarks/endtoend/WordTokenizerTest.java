package org.veilsearch.benchmarks.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.junit.jupiter.api.Test;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Metadata;

class WordTokenizerTest {
    private static final Analyser ANALYSER = Analyser.ofVersion(Analyser.LATEST);
    private static final Metadata NO_METADATA = new Metadata("", "", Instant.EPOCH, Map.of(), List.of());
    private static final List<String> PIECES =
            List.of("gas|Oil|42|é|ß|ﬁ|ж|日|本|𠮷|か|ｶ|ﾞ|㈱|한|ก|™|😀|'|-|.| | | |\n|\u0301|\u200B".split("\\|", -1));

    @Test
    void luceneGetsTheSameTerms() throws IOException {
        Random random = new Random(5);
        try (Analyzer lucene = WordTokenizer.analyzer(ANALYSER)) {
            for (int i = 0; i < 2_000; i++) {
                String text = awkwardText(random) + "z".repeat(random.nextInt(400));
                Set<String> terms = new HashSet<>();
                try (TokenStream stream = lucene.tokenStream("text", text)) {
                    CharTermAttribute term = stream.addAttribute(CharTermAttribute.class);
                    stream.reset();
                    while (stream.incrementToken()) {
                        terms.add(term.toString());
                    }
                    stream.end();
                }
                assertThat(terms).isEqualTo(ANALYSER.terms(NO_METADATA, text));
            }
        }
    }

    @Test
    void luceneIndexesAndSearchesWithIt() throws IOException {
        Random random = new Random(6);
        try (Analyzer lucene = WordTokenizer.analyzer(ANALYSER);
                ByteBuffersDirectory directory = new ByteBuffersDirectory();
                IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(lucene))) {
            writer.addDocument(List.of(new TextField("text", "Natural-gas in 東京都", Field.Store.NO)));
            for (int i = 0; i < 500; i++) {
                writer.addDocument(List.of(new TextField("text", awkwardText(random), Field.Store.NO)));
            }
            try (DirectoryReader reader = DirectoryReader.open(writer)) {
                IndexSearcher searcher = new IndexSearcher(reader);
                assertThat(searcher.count(new PhraseQuery("text", "natural", "gas", "in", "東京", "京都")))
                        .isOne();
                assertThat(searcher.count(new TermQuery(new Term("text", "東都"))))
                        .isZero();
            }
        }
    }

    private static String awkwardText(Random random) {
        return random.ints(30, 0, PIECES.size()).mapToObj(PIECES::get).collect(Collectors.joining());
    }
}
