package org.veilsearch.service.internal.settings;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The service's own folder. */
public record DataFolder(Path path) {
    /** Opens a new file that only the service can read, and that goes when it is closed. */
    public FileChannel openScratchFile() throws IOException {
        return FileChannel.open(
                Files.createTempFile(path, "scratch-", ".part"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }
}
