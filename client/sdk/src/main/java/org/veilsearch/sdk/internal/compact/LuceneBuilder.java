package org.veilsearch.sdk.internal.compact;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.segment.IndexedDocument;
import org.veilsearch.sdk.internal.segment.Segment;
import org.veilsearch.sdk.internal.segment.SegmentFormat;
import org.veilsearch.sdk.internal.segment.SegmentUpload;
import org.veilsearch.sdk.internal.segment.StoredObject;
import org.veilsearch.sdk.internal.segment.View;
import org.veilsearch.sdk.internal.state.CacheFolder;

/**
 * One Lucene segment in the making. Lucene flushes into a {@link ScratchDirectory} whenever its buffer is full, and at the
 * end those parts become one. It never merges or deletes by itself, so the documents keep their order.
 */
final class LuceneBuilder implements SegmentFormat.Builder {
    private static final int BUFFER_MEGABYTES = 32;

    /** The writer holds each document's row in memory, so what describes a document weighs more than its text. */
    private static final int WEIGHT_OF_ROW_CHAR = 4;

    private final LuceneFormat format;
    private final LuceneDocuments fields;
    private final Deque<Closeable> resources = new ArrayDeque<>();
    private final List<CodecReader> parts = new ArrayList<>();
    private @Nullable IndexWriter writer;
    private int documents;
    private long weight;

    LuceneBuilder(LuceneFormat format) {
        this.format = format;
        this.fields = new LuceneDocuments(format.access().analyser(), format.language());
    }

    /** Until the index is written, its bytes are estimated as the characters that go into it. */
    static long weightOf(IndexedDocument document) {
        Summary summary = document.record().summary();
        return document.text().length()
                + document.record().encode().length
                + (long) WEIGHT_OF_ROW_CHAR
                        * (summary.name().length() + summary.title().length());
    }

    @Override
    public boolean tryAdd(IndexedDocument document) {
        long more = weightOf(document);
        if (documents > 0 && weight + more > LuceneFormat.FULL.weight()) {
            return false;
        }
        weight += more;
        add(document);
        return true;
    }

    void add(IndexedDocument document) {
        append(fields.of(
                document.record().metadata(),
                document.record().summary().fields(),
                document.text(),
                document.indexedText()));
    }

    void addBlanksUpTo(int number) {
        while (documents < number) {
            append(List.of());
        }
    }

    @Override
    public void addLive(View view, Segment segment) {
        parts.add(format.open(view, List.of(segment)).get(0).withoutRemoved());
        documents += segment.liveCount();
    }

    @Override
    public SegmentFormat.Built finish(SegmentUpload upload) {
        StoredObject index = upload.sealed(out -> writeTo(out, Map.of()));
        return new SegmentFormat.Built(
                LuceneFormat.NAME,
                List.of(index),
                SecretBytes.random(0),
                index.length(),
                IntStream.range(0, documents).toArray());
    }

    /** The notes are kept with the index. */
    void writeTo(OutputStream out, Map<String, String> notes) throws IOException {
        if (writer != null) {
            Directory filled = commit(writer, notes);
            if (parts.isEmpty() && SegmentInfos.readLatestCommit(filled).size() == 1) {
                PackedDirectory.write(filled, out);
                return;
            }
            DirectoryReader.open(filled).leaves().forEach(leaf -> parts.add((CodecReader) leaf.reader()));
        }
        IndexWriter joining = newWriter();
        joining.addIndexes(parts.toArray(CodecReader[]::new));
        PackedDirectory.write(commit(joining, notes), out);
    }

    @Override
    public void close() {
        IOUtils.closeWhileHandlingException(resources);
    }

    private void append(Iterable<? extends IndexableField> document) {
        CacheFolder.writing(() -> {
            writer = writer == null ? newWriter() : writer;
            return writer.addDocument(document);
        });
        documents++;
    }

    private static Directory commit(IndexWriter writer, Map<String, String> notes) throws IOException {
        writer.setLiveCommitData(notes.entrySet());
        writer.commit();
        writer.close();
        return writer.getDirectory();
    }

    private IndexWriter newWriter() throws IOException {
        Directory scratch = new ScratchDirectory(format.access().local());
        resources.push(scratch);
        IndexWriter made = new IndexWriter(
                scratch,
                new IndexWriterConfig(null)
                        .setCodec(LuceneDocuments.CODEC)
                        .setRAMBufferSizeMB(BUFFER_MEGABYTES)
                        .setMergePolicy(NoMergePolicy.INSTANCE)
                        .setMergeScheduler(new SerialMergeScheduler())
                        .setUseCompoundFile(false)
                        .setCommitOnClose(false));
        resources.push(made);
        return made;
    }
}
