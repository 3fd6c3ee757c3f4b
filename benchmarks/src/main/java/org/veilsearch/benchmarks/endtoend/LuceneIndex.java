package org.veilsearch.benchmarks.endtoend;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.search.TopScoreDocCollectorManager;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.util.IOUtils;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.internal.compact.LuceneDocuments;
import org.veilsearch.sdk.internal.compact.LuceneQueries;
import org.veilsearch.sdk.internal.language.Language;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.query.PlainText;
import org.veilsearch.sdk.internal.query.QueryContext;
import org.veilsearch.sdk.internal.query.QueryReader;
import org.veilsearch.sdk.internal.text.Metadata;

/** The baseline: a plain index with our parsing, fields and stored texts, and Lucene's defaults. It is for one thread. */
final class LuceneIndex implements Closeable {
    private static final int PAGE = 10;
    private static final String NAME = "hitName";
    private static final String TITLE = "hitTitle";
    private static final String DATE = "hitDate";
    private static final QueryContext CONTEXT = new QueryContext(Mails.ANALYSER, true, Set::of);

    private final LuceneQueries queries = new LuceneQueries(Mails.ANALYSER, Language.ENGLISH, range -> {
        throw new UnsupportedOperationException("The mails have no numbers to compare");
    });
    private final Directory directory;
    private final IndexSearcher searcher;
    private final StoredFields stored;

    LuceneIndex(Path folder) throws IOException {
        directory = new MMapDirectory(folder);
        searcher = new IndexSearcher(DirectoryReader.open(directory));
        stored = searcher.storedFields();
    }

    /** Indexes a mailbox as a whole command. Takes the mailbox, the index's folder and a {@link Compression}. */
    public static void main(String[] arguments) throws IOException {
        write(Mails.read(Path.of(arguments[0])), Path.of(arguments[1]), Compression.valueOf(arguments[2]));
    }

    static void write(Iterable<Document> mails, Path folder, Compression compression) throws IOException {
        LuceneDocuments documents = new LuceneDocuments(Mails.ANALYSER, Language.ENGLISH);
        IndexWriterConfig config = new IndexWriterConfig();
        if (compression == Compression.OURS) {
            config.setCodec(LuceneDocuments.CODEC);
        }
        try (Directory directory = new MMapDirectory(folder);
                IndexWriter index = new IndexWriter(directory, config)) {
            for (Document mail : mails) {
                List<Field> fields =
                        new ArrayList<>(documents.of(Metadata.of(mail), mail.storedFields(), mail.text(), mail.text()));
                fields.add(new StoredField(NAME, mail.name()));
                fields.add(new StoredField(TITLE, mail.title()));
                fields.add(new StoredField(DATE, mail.date().getEpochSecond()));
                index.addDocument(fields);
            }
        }
    }

    /** The best ten with their snippets, and the exact total. */
    Page search(String typed) throws IOException {
        Condition condition = QueryReader.read(Query.parse(typed), CONTEXT).condition();
        TopDocs best = searcher.search(
                queries.ranking(condition), new TopScoreDocCollectorManager(PAGE, null, Integer.MAX_VALUE, false));
        List<Row> rows = new ArrayList<>();
        for (ScoreDoc hit : best.scoreDocs) {
            org.apache.lucene.document.Document mail = stored.document(hit.doc);
            rows.add(new Row(
                    mail.get(NAME),
                    mail.get(TITLE),
                    Instant.ofEpochSecond(mail.getField(DATE).numericValue().longValue()),
                    PlainText.snippet(LuceneDocuments.text(mail), condition, Mails.ANALYSER, Language.ENGLISH)));
        }
        return new Page(best.totalHits.value, rows);
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(searcher.getIndexReader(), directory);
    }

    /** The codec that an index is written with. */
    enum Compression {
        OURS("Lucene"),
        DEFAULT("Lucene with its default codec");

        final String label;

        Compression(String label) {
            this.label = label;
        }
    }

    record Page(long total, List<Row> rows) {}

    record Row(String name, String title, Instant date, Snippet snippet) {}
}
