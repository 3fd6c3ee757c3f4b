package org.veilsearch.cli.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.VeilsearchException;

/** Reads one of our own small files that the user names, and says which was expected if it is another. */
final class InputFile {
    private static final int MAX_BYTES = 16 << 20;

    private InputFile() {}

    /** Reads and decodes a file. The kind has its article, and the maker is the command that writes such files. */
    static <T> T read(Path file, String kind, String maker, Function<byte[], T> decode) throws IOException {
        return read(file, kind, maker, MAX_BYTES, decode);
    }

    static <T> T read(Path file, String kind, String maker, int maxBytes, Function<byte[], T> decode)
            throws IOException {
        String wayOut = "; give the file that `veilsearch " + maker + "` made, or get a new one";
        if (Files.isDirectory(file)) {
            throw new VeilsearchException(file + " is a folder, and not " + kind + wayOut);
        }
        try (InputStream in = Files.newInputStream(file)) {
            return decode.apply(in.readNBytes(maxBytes));
        } catch (DamagedDataException e) {
            throw new DamagedDataException(file + " is not " + kind.replaceFirst("^an? ", "an intact ") + wayOut);
        }
    }
}
