package org.veilsearch.ingest;

import java.util.Locale;
import java.util.Objects;
import org.veilsearch.core.VeilsearchException;

/** What one document may cost. Passing a limit gives a text problem; the original is stored whole regardless. */
final class Limits {
    static final int TEXT_CHARS = 10_000_000;
    static final int NESTING = 10;
    static final int PARTS = 10_000;
    static final long UNPACKED_BYTES = 1L << 30;
    static final int OCR_SECONDS = 600;

    /** For all of a mail's fields. Stored twice, at three bytes a character, they stay within what a record may hold. */
    static final int FIELD_CHARS = 250_000;

    /** For a part that cannot be streamed, together with the parts around it. */
    static final int BUFFERED_BYTES = 64 << 20;

    private Limits() {}

    static int parserSeconds() {
        return number("VEILSEARCH_PARSER_SECONDS", "60");
    }

    static int parserMegabytes() {
        return number("VEILSEARCH_PARSER_MEGABYTES", "768");
    }

    /** A variable such as VEILSEARCH_OCR, unless the system property veilsearch.ocr overrides it. */
    static String setting(String variable, String usual) {
        String property = variable.toLowerCase(Locale.ROOT).replace('_', '.');
        return System.getProperty(property, Objects.requireNonNullElse(System.getenv(variable), usual))
                .strip();
    }

    private static int number(String variable, String usual) {
        String value = setting(variable, usual);
        if (!value.matches("[1-9]\\d{0,5}")) {
            throw new VeilsearchException(
                    variable + " is '" + value + "'; set it to a whole number above 0, such as " + usual);
        }
        return Integer.parseInt(value);
    }
}
