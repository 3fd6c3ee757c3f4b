package org.veilsearch.sdk.internal.compact;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.lucene.codecs.CompoundDirectory;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.OutputStreamDataOutput;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.sdk.internal.pages.PagedInput;

/**
 * The files of a Lucene index as the content of one sealed object, for reading. After the header come the size of a list of
 * the files' names and lengths, that list, and the files end to end.
 */
final class PackedDirectory extends CompoundDirectory {
    static final Format FORMAT = new Format("LUCN", 1, "segment's index", "reindex the collection");
    private static final int MOST_FILES = 64;

    private final Map<String, PagedInput> files = new TreeMap<>();

    PackedDirectory(PagedInput content) {
        PagedInput in = content.expect(FORMAT);
        PagedInput list = in.next(in.readInt());
        FORMAT.decodeFields(
                list.bytesAt(0, list.length()),
                all -> all.list(MOST_FILES, each -> {
                    String name = each.string();
                    each.require(name.matches("segments_[1-9]|_[0-9A-Za-z_.]+"), "a file has no proper name");
                    files.put(name, in.next(each.i64()));
                    return name;
                }));
    }

    static void write(Directory index, OutputStream target) throws IOException {
        Encoder list = new Encoder().i32(index.listAll().length);
        for (String name : index.listAll()) {
            list.string(name).i64(index.fileLength(name));
        }
        DataOutput out = new OutputStreamDataOutput(target);
        target.write(FORMAT.header());
        out.writeInt(list.size());
        target.write(list.finish());
        for (String name : index.listAll()) {
            try (IndexInput file = index.openInput(name, IOContext.READONCE)) {
                out.copyBytes(file, file.length());
            }
        }
    }

    @Override
    public String[] listAll() {
        return files.keySet().toArray(String[]::new);
    }

    @Override
    public long fileLength(String name) throws IOException {
        return openInput(name, IOContext.DEFAULT).length();
    }

    @Override
    public IndexInput openInput(String name, IOContext context) throws IOException {
        return Optional.ofNullable(files.get(name))
                .orElseThrow(() -> new NoSuchFileException(name))
                .clone();
    }

    @Override
    public Set<String> getPendingDeletions() {
        return Set.of();
    }

    /** The manifest's digest and each page's tag have done that. */
    @Override
    public void checkIntegrity() {}

    @Override
    public void close() {}
}
