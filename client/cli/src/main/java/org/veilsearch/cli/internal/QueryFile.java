package org.veilsearch.cli.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.veilsearch.core.VeilsearchException;

/** A file with a query on each line. */
final class QueryFile {
    private QueryFile() {}

    static List<String> read(Path file, Terminal terminal) throws IOException {
        if (Files.isDirectory(file)) {
            throw new VeilsearchException(file + " is a folder; give --queries a file with a query on each line");
        }
        byte[] bytes = file.toString().equals("-") ? terminal.in().readAllBytes() : Files.readAllBytes(file);
        return SavedText.decode(bytes, "The queries in " + file + " are")
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
    }
}
