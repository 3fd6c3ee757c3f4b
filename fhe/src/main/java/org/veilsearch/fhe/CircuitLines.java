package org.veilsearch.fhe;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The words on each line of a circuit's text, and errors that name the line. */
final class CircuitLines {
    /** Besides white space of any kind, a byte order mark and DOS's end of file are blanks. */
    private static final Pattern WORD = Pattern.compile("[^\\s\\h\\uFEFF\\x1A]+");

    private static final Pattern NUMBER = Pattern.compile("0*[0-9]{1,9}");
    private static final int QUOTED_LENGTH = 24;

    private final BufferedReader text;
    private int linesRead;
    private int line = 1;

    CircuitLines(Reader text) {
        this.text = new BufferedReader(text);
    }

    /** UTF-8, or UTF-16 after its mark, which is what a redirection in Windows PowerShell writes. */
    static CircuitLines of(InputStream file) throws IOException {
        InputStream bytes = new BufferedInputStream(file);
        bytes.mark(2);
        int mark = bytes.read() << Byte.SIZE | bytes.read();
        bytes.reset();
        boolean wide = mark == 0xfeff || mark == 0xfffe;
        return new CircuitLines(new InputStreamReader(bytes, wide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8));
    }

    /** The words of the next line that has any, or none at the end. */
    List<String> next() throws IOException {
        for (String read = text.readLine(); read != null; read = text.readLine()) {
            linesRead++;
            List<String> words =
                    WORD.matcher(read).results().map(MatchResult::group).toList();
            if (!words.isEmpty()) {
                line = linesRead;
                return words;
            }
        }
        return List.of();
    }

    /** The number of the last line that had words. */
    int line() {
        return line;
    }

    int number(String word, String meaning) {
        if (!NUMBER.matcher(word).matches()) {
            throw malformed("expected %s, in up to 9 digits, and found %s".formatted(meaning, quote(word)));
        }
        return Integer.parseInt(word);
    }

    MalformedCircuitException malformed(String problem) {
        return new MalformedCircuitException(line, problem);
    }

    /** Short and printable, because the file may be anything. */
    static String quote(String word) {
        String start = word.length() > QUOTED_LENGTH ? word.substring(0, QUOTED_LENGTH) + "..." : word;
        return "'" + start.replaceAll("[^ -~]", "?") + "'";
    }
}
