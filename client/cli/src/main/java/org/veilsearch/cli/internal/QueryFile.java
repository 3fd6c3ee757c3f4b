package org.veilsearch.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.veilsearch.core.VeilsearchException;

/** A file with a query on each line, in UTF-8 or, as some Windows tools write it, UTF-16 with a byte order mark. */
final class QueryFile {
    private QueryFile() {}

    static List<String> read(Path file, Terminal terminal) throws IOException {
        if (Files.isDirectory(file)) {
            throw new VeilsearchException(file + " is a folder; give --queries a file with a query on each line");
        }
        byte[] bytes = file.toString().equals("-") ? terminal.in().readAllBytes() : Files.readAllBytes(file);
        boolean wide = bytes.length >= 2 && (bytes[0] ^ bytes[1]) == 1 && (bytes[0] | 1) == -1;
        String text;
        try {
            text = (wide ? StandardCharsets.UTF_16 : UTF_8)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            throw notUnicode(file);
        }
        if (text.indexOf(0) >= 0) {
            throw notUnicode(file);
        }
        return text.replace("\ufeff", "")
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
    }

    private static VeilsearchException notUnicode(Path file) {
        return new VeilsearchException("The queries in " + file + " are not in UTF-8; save the file in that encoding");
    }
}
