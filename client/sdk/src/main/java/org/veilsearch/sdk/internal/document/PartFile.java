package org.veilsearch.sdk.internal.document;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import org.veilsearch.core.internal.DurableFiles;

/** A file of plaintext that is being written. It gets its name only once it is whole, and goes if the program is stopped first. */
public final class PartFile implements AutoCloseable {
    private static final Set<Path> OPEN = new HashSet<>();
    private static boolean stopping;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(PartFile::deleteAll, "veilsearch-part-files"));
    }

    private final Path path;

    /** Its name is not hidden, so that what a power cut leaves is seen. Only its owner can read it. */
    public PartFile(Path folder) throws IOException {
        synchronized (OPEN) {
            if (stopping) {
                throw new IOException("the program is stopping");
            }
            path = Files.createTempFile(folder, "veilsearch-unfinished-", ".part");
            OPEN.add(path);
        }
    }

    public Path path() {
        return path;
    }

    /** Writes it durably. */
    public void write(DurableFiles.Content content) throws IOException {
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.WRITE)) {
            OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
            content.writeTo(out);
            out.flush();
            channel.force(true);
        }
    }

    /** Without options, this fails if the target exists. */
    public void moveTo(Path target, CopyOption... options) throws IOException {
        Files.move(path, target, options);
        DurableFiles.syncFolder(requireNonNull(target.toAbsolutePath().getParent()));
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(path);
        synchronized (OPEN) {
            OPEN.remove(path);
        }
    }

    private static void deleteAll() {
        synchronized (OPEN) {
            stopping = true;
            OPEN.forEach(each -> each.toFile().delete());
        }
    }
}
