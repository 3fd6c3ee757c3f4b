package org.veilsearch.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.sdk.internal.document.PartFile;

/** Writes the file of an {@code -o} option: whole or not at all, and over another only if the user agrees. */
final class OutputFile {
    /** The kinds of file without which data is lost for good. */
    private static final Set<String> SECRET_KEYS = Set.of("KEYR", "FHSK", "FHSP");

    private OutputFile() {}

    static void write(Subcommand command, Path file, DurableFiles.Content content) throws IOException {
        if (file.toString().equals("-")) {
            content.writeTo(command.terminal().out());
        } else if (Files.isDirectory(file)) {
            throw new VeilsearchException(file + " is a folder; give -o a file's name");
        } else if (Files.isRegularFile(file)) {
            if (isSecretKey(file)) {
                throw new VeilsearchException(
                        file + " is a keyring or a secret key, which is never overwritten; choose another file");
            }
            if (Files.size(file) > 0) {
                command.confirm("This overwrites " + file);
            }
            writeWhole(file.toRealPath(), content, StandardCopyOption.ATOMIC_MOVE);
        } else if (Files.exists(file)) {
            // A device or a pipe, which renaming would destroy.
            try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.WRITE)) {
                content.writeTo(out);
            }
        } else {
            writeWhole(file.toAbsolutePath(), content);
        }
    }

    private static void writeWhole(Path file, DurableFiles.Content content, CopyOption... options) throws IOException {
        Path folder = requireNonNull(file.getParent());
        if (!Files.isDirectory(folder)) {
            throw new NoSuchFileException(folder.toString());
        }
        try (PartFile part = new PartFile(folder)) {
            part.write(content);
            part.moveTo(file, options);
        }
    }

    private static boolean isSecretKey(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] header = in.readNBytes(Format.HEADER_BYTES);
            return header.length == Format.HEADER_BYTES
                    && SECRET_KEYS.contains(new String(header, 0, 4, UTF_8))
                    && header[4] == (byte) ~header[5];
        }
    }
}
