package org.veilsearch.sdk.internal.query;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.internal.text.Analyser;

/** Reads the values of {@code after:} and {@code before:}. */
final class DateReader {
    private static final Pattern DATE = Pattern.compile("(\\d{4})(?:[-/.](\\d{1,2})(?:[-/.](\\d{1,2}))?)?");

    private DateReader() {}

    /** The instant at which the token's year, month or day starts in UTC. */
    static Instant start(Token token, Analyser analyser, SyntaxErrors errors) {
        Matcher date = DATE.matcher(Characters.unpunctuated(analyser.whole(token.text())));
        String wayOut = "Write a year, month or day, as in 2001, 2001-05 or 2001-05-31";
        if (!date.matches() || token.starred()) {
            throw errors.at(token.position(), "this is not a date", wayOut);
        }
        try {
            return LocalDate.of(Integer.parseInt(date.group(1)), orFirst(date.group(2)), orFirst(date.group(3)))
                    .atStartOfDay(ZoneOffset.UTC)
                    .toInstant();
        } catch (DateTimeException e) {
            throw errors.at(token.position(), "the calendar has no such date", wayOut);
        }
    }

    private static int orFirst(@Nullable String number) {
        return number == null ? 1 : Integer.parseInt(number);
    }
}
