package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.LongField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.veilsearch.sdk.Document;

/** The baseline: plain Lucene with our parsing and analyser. It keeps what a hit shows, and neither text nor original. */
public final class LuceneImport {
    private LuceneImport() {}

    /** Takes the mailbox and the index's folder. */
    public static void main(String[] arguments) throws IOException {
        try (Analyzer analyzer = WordTokenizer.analyzer(Mails.ANALYSER);
                Directory folder = FSDirectory.open(Path.of(arguments[1]));
                IndexWriter index = new IndexWriter(folder, new IndexWriterConfig(analyzer))) {
            for (Document mail : Mails.read(Path.of(arguments[0]))) {
                List<IndexableField> fields = new ArrayList<>(List.of(
                        new TextField("name", mail.name(), Field.Store.YES),
                        new TextField("subject", mail.title(), Field.Store.YES),
                        new TextField("text", mail.text(), Field.Store.NO),
                        new LongField("date", mail.date().getEpochSecond(), Field.Store.YES)));
                mail.fields()
                        .forEach((name, values) ->
                                values.forEach(value -> fields.add(new TextField(name, value, Field.Store.NO))));
                index.addDocument(fields);
            }
        }
    }
}
