package org.veilsearch.ingest;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Date;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.james.mime4j.codec.DecodeMonitor;
import org.apache.james.mime4j.field.DateTimeFieldLenientImpl;
import org.apache.james.mime4j.stream.RawField;
import org.jspecify.annotations.Nullable;

/** The dates in mail. One that cannot be read, or is before 1970 or after 2099, is null. */
final class MailDates {
    private static final Instant TOO_LATE = Instant.parse("2100-01-01T00:00:00Z");
    private static final Pattern ASCTIME = Pattern.compile(
            "([A-Z][a-z]{2}) +(\\d\\d?) +(\\d\\d?:\\d\\d(?::\\d\\d)?) +(?:([+-]\\d{4}|[A-Z]{3}) +)?(\\d{4})(?: +([+-]\\d{4}))?");

    /** Senders get the weekday wrong, and mime4j then refuses the date. A comment would hide the zone. */
    private static final Pattern NOISE = Pattern.compile("^\\s*\\p{L}+\\.?,|\\([^()]*+\\)");

    private static final Pattern NAMED_ZONE = Pattern.compile("(:\\d\\d) +([A-Z]{1,5})$");

    /** The names of RFC 5322, which mime4j takes for UTC. Any other is UTC by that standard. */
    private static final Map<String, String> ZONES = Map.of(
            "EST", "-0500", "EDT", "-0400", "CST", "-0600", "CDT", "-0500", "MST", "-0700", "MDT", "-0600", "PST",
            "-0800", "PDT", "-0700");

    private MailDates() {}

    static @Nullable Instant ofField(String value) {
        Instant date = parse(NOISE.matcher(value).replaceAll("").strip());
        if (date == null) {
            date = ofSeparator(value);
        }
        try {
            return date != null
                    ? date
                    : ifUsable(OffsetDateTime.parse(value.strip()).toInstant());
        } catch (DateTimeException notIso) {
            return null;
        }
    }

    /** The date in a line such as {@code From ann@example.org Thu Dec 27 15:21:13 2001}; UTC unless it says. */
    static @Nullable Instant ofSeparator(String line) {
        Matcher date = ASCTIME.matcher(line);
        if (!date.find()) {
            return null;
        }
        String zone = date.group(4) != null ? date.group(4) : Objects.requireNonNullElse(date.group(6), "+0000");
        return parse(String.join(" ", date.group(2), date.group(1), date.group(5), date.group(3), zone));
    }

    static @Nullable Instant ifUsable(Instant date) {
        return date.isAfter(Instant.EPOCH) && date.isBefore(TOO_LATE) ? date : null;
    }

    private static String withNumericZone(String value) {
        return NAMED_ZONE.matcher(value).replaceFirst(zone -> "$1 " + ZONES.getOrDefault(zone.group(2), "+0000"));
    }

    private static @Nullable Instant parse(String value) {
        try {
            Date date = DateTimeFieldLenientImpl.PARSER
                    .parse(new RawField("Date", withNumericZone(value)), DecodeMonitor.SILENT)
                    .getDate();
            return date == null ? null : ifUsable(date.toInstant());
        } catch (RuntimeException malformed) {
            return null;
        }
    }
}
