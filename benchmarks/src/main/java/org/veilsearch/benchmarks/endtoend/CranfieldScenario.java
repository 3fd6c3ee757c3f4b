package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.QueryBuilder;
import org.veilsearch.e2e.Cranfield;
import org.veilsearch.sdk.Document;

/** How well free text finds, beside Lucene's BM25 with its English analyser on one field of title and abstract. */
public final class CranfieldScenario {
    private static final String TEXT = "text";
    private static final String NAME = "name";

    private CranfieldScenario() {}

    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 1) {
            System.err.println("Give the folder that has cran.all.1400, cran.qry and cranqrel");
            System.exit(2);
        }
        Cranfield cranfield = Cranfield.read(Path.of(arguments[0]));
        double ours;
        try (Deployment deployment = new Deployment("1g")) {
            deployment.command("1g", "create", "abstracts");
            ours = cranfield.addAndScore(deployment.open("abstracts"));
        }
        double lucene = lucene(cranfield);
        Figures.print(
                "nDCG@10 of free text",
                "%.4f, over %d questions",
                ours,
                cranfield.questions().size());
        Figures.print("  Lucene with its English analyser", "%.4f", lucene);
        Figures.print("    ours against it", "%.3f times", ours / lucene);
    }

    private static double lucene(Cranfield cranfield) throws IOException {
        try (Analyzer english = new EnglishAnalyzer();
                Directory directory = new ByteBuffersDirectory();
                IndexWriter index = new IndexWriter(directory, new IndexWriterConfig(english))) {
            for (Document paper : cranfield.abstracts()) {
                index.addDocument(List.of(
                        new StoredField(NAME, paper.name()),
                        new TextField(TEXT, paper.title() + "\n" + paper.text(), Field.Store.NO)));
            }
            try (DirectoryReader reader = DirectoryReader.open(index)) {
                IndexSearcher searcher = new IndexSearcher(reader);
                return cranfield.score(question -> {
                    List<String> names = new ArrayList<>();
                    TopDocs best = searcher.search(
                            new QueryBuilder(english).createBooleanQuery(TEXT, question), Cranfield.DEPTH);
                    for (ScoreDoc hit : best.scoreDocs) {
                        names.add(searcher.storedFields().document(hit.doc).get(NAME));
                    }
                    return names;
                });
            }
        }
    }
}
