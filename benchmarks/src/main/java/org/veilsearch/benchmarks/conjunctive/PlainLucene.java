package org.veilsearch.benchmarks.conjunctive;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.Weight;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/** The same postings without encryption: one segment in memory, with no scores and no cache of results. */
final class PlainLucene {
    private static final String FIELD = "term";

    private PlainLucene() {}

    static Engine build(Workload workload) {
        List<List<Field>> documents = new ArrayList<>();
        workload.lists().forEach((term, list) -> {
            for (int document : list) {
                while (documents.size() <= document) {
                    documents.add(new ArrayList<>());
                }
                documents.get(document).add(new StringField(FIELD, term, Field.Store.NO));
            }
        });
        try {
            Directory memory = new ByteBuffersDirectory();
            try (IndexWriter writer = new IndexWriter(memory, new IndexWriterConfig())) {
                // As one block, which keeps the documents' numbers.
                writer.addDocuments(documents);
            }
            long bytes = 0;
            for (String file : memory.listAll()) {
                bytes += memory.fileLength(file);
            }
            IndexSearcher searcher = new IndexSearcher(DirectoryReader.open(memory));
            searcher.setQueryCache(null);
            return new Engine(bytes, wire -> search(searcher, workload));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int[] search(IndexSearcher searcher, Workload workload) {
        BooleanQuery.Builder query = new BooleanQuery.Builder();
        Stream.concat(Stream.of(workload.rarest()), workload.further().stream())
                .forEach(term -> query.add(new TermQuery(new Term(FIELD, term)), BooleanClause.Occur.FILTER));
        IntStream.Builder found = IntStream.builder();
        try {
            Weight weight = searcher.createWeight(searcher.rewrite(query.build()), ScoreMode.COMPLETE_NO_SCORES, 1);
            for (LeafReaderContext segment : searcher.getLeafContexts()) {
                Scorer scorer = weight.scorer(segment);
                DocIdSetIterator hits = scorer == null ? DocIdSetIterator.empty() : scorer.iterator();
                while (hits.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                    found.add(segment.docBase + hits.docID());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return found.build().toArray();
    }
}
