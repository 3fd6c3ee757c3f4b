package org.veilsearch.sdk.internal.text;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;
import org.veilsearch.sdk.internal.language.Folding;

/**
 * A field's value as it is sorted and compared. There is no schema, so each value's own spelling gives its type.
 *
 * @param magnitude its number, or the start of its date in seconds since 1970; 0 for other text
 * @param folded empty unless it is other text
 */
public record FieldValue(Type type, BigDecimal magnitude, String folded, String text) {
    /** An exponent is how programs print large numbers. It needs a point or a sign, so that an id such as 12e3 stays text. */
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(\\d+(\\.\\d+)?|\\.\\d+|\\d+\\.\\d+[eE][+-]?\\d{1,3}|\\d+[eE][+-]\\d{1,3})");

    private static final Pattern MONTH_OR_DAY = Pattern.compile("\\d{4}-\\d\\d(-\\d\\d)?");
    private static final int LONGEST_TYPED = 100;

    public static FieldValue of(String text) {
        String bare = text.length() > LONGEST_TYPED ? "" : text.strip();
        return number(bare)
                .map(number -> new FieldValue(Type.NUMBER, number, "", text))
                .or(() -> dateStart(bare).map(date -> new FieldValue(Type.DATE, seconds(date), "", text)))
                .orElseGet(() -> new FieldValue(Type.TEXT, BigDecimal.ZERO, Folding.whole(text), text));
    }

    /** The types keep their order either way, so that "n/a" never comes before the greatest amount. */
    public static Comparator<FieldValue> order(boolean descending) {
        Comparator<FieldValue> inType =
                Comparator.comparing(FieldValue::magnitude).thenComparing(FieldValue::folded);
        return Comparator.comparing(FieldValue::type).thenComparing(descending ? inType.reversed() : inType);
    }

    public static Optional<BigDecimal> number(String text) {
        return text.length() <= LONGEST_TYPED && NUMBER.matcher(text).matches()
                ? Optional.of(new BigDecimal(text))
                : Optional.empty();
    }

    /** When an ISO month, day or time starts. Without a zone it is in UTC. */
    public static Optional<Instant> dateStart(String text) {
        // Java takes a decimal point without digits, which would run into the two points of a range.
        if (!MONTH_OR_DAY.matcher(text).lookingAt() || text.endsWith(".")) {
            return Optional.empty();
        }
        try {
            if (MONTH_OR_DAY.matcher(text).matches()) {
                LocalDate day = text.length() == "2024-01".length()
                        ? YearMonth.parse(text).atDay(1)
                        : LocalDate.parse(text);
                return Optional.of(day.atStartOfDay().toInstant(ZoneOffset.UTC));
            }
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    text.replace(' ', 'T'), Instant::from, LocalDateTime::from);
            return Optional.of(time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) time);
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    public static BigDecimal seconds(Instant time) {
        return BigDecimal.valueOf(time.getEpochSecond()).add(BigDecimal.valueOf(time.getNano(), 9));
    }

    public enum Type {
        NUMBER,
        DATE,
        TEXT
    }
}
