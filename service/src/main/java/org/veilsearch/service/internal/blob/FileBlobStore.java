package org.veilsearch.service.internal.blob;

import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.Ids;

/** Blobs as files. The catalog names a blob only once it is whole, so each is written in place. */
public record FileBlobStore(Path root) implements BlobStore {
    private static final int BUFFER_BYTES = 1 << 18;

    @Override
    public Upload create(String id) throws IOException {
        Path folder = DurableFiles.createPrivateFolder(folder(id));
        FileChannel channel = FileChannel.open(file(id), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES);
        return new Upload() {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
            }

            @Override
            public void finish() throws IOException {
                out.flush();
                channel.force(true);
                DurableFiles.syncFolder(folder);
            }

            @Override
            public void close() throws IOException {
                channel.close();
            }
        };
    }

    @Override
    public InputStream open(String id, long position, long length) throws IOException {
        if (Files.size(file(id)) < position + length) {
            throw new EOFException();
        }
        return Channels.newInputStream(FileChannel.open(file(id)).position(position));
    }

    @Override
    public Path localFile(String id, long size) {
        return file(id);
    }

    @Override
    public boolean isRemote() {
        return false;
    }

    @Override
    public void ping() throws IOException {
        DurableFiles.createPrivateFolder(root);
    }

    private Path file(String id) {
        return folder(id).resolve(id);
    }

    @Override
    public void delete(String id) throws IOException {
        Files.deleteIfExists(file(id));
    }

    private Path folder(String id) {
        return root.resolve(Ids.require(id).substring(0, 2));
    }
}
