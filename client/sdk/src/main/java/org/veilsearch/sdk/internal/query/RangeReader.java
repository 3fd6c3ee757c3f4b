package org.veilsearch.sdk.internal.query;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.veilsearch.sdk.internal.text.FieldValue;

/** Reads comparisons and ranges, such as {@code >5000}, {@code 100..500} and {@code 2024-01..2024-03}. */
final class RangeReader {
    private static final Pattern COMPARISON = Pattern.compile("([<>])(=?)(.+)");
    private static final Pattern BETWEEN = Pattern.compile("(.*?)\\.\\.(.*)");
    private static final Pattern YEAR = Pattern.compile("\\d{4}");

    private RangeReader() {}

    /** The ranges that typed text stands for: none if it is no range, and two if its ends read as both numbers and years. */
    static List<Condition.Range> read(String field, String typed) {
        return Stream.of(FieldValue.Type.NUMBER, FieldValue.Type.DATE)
                .flatMap(type -> read(field, type, typed.replaceFirst("[,;]$", "")).stream())
                .toList();
    }

    static Optional<Condition.Range> read(String field, FieldValue.Type type, String text) {
        Matcher comparison = COMPARISON.matcher(text);
        if (comparison.matches()) {
            boolean above = comparison.group(1).equals(">");
            boolean included = !comparison.group(2).isEmpty();
            return span(type, comparison.group(3))
                    .map(span -> above
                            ? new Condition.Range(field, type, included ? span.start : span.end, null)
                            : new Condition.Range(field, type, null, included ? span.end : span.start));
        }
        Matcher between = BETWEEN.matcher(text);
        if (!between.matches() || text.equals("..")) {
            return Optional.empty();
        }
        Optional<Span> first = span(type, between.group(1));
        Optional<Span> last = span(type, between.group(2));
        return (first.isPresent() || between.group(1).isEmpty())
                        && (last.isPresent() || between.group(2).isEmpty())
                ? Optional.of(new Condition.Range(
                        field,
                        type,
                        first.map(Span::start).orElse(null),
                        last.map(Span::end).orElse(null)))
                : Optional.empty();
    }

    private static Optional<Span> span(FieldValue.Type type, String text) {
        if (type == FieldValue.Type.NUMBER) {
            return FieldValue.number(text).map(Span::point);
        }
        boolean year = YEAR.matcher(text).matches();
        return FieldValue.dateStart(year ? text + "-01" : text).map(start -> {
            if (text.length() > "2024-01-31".length()) {
                return Span.point(FieldValue.seconds(start));
            }
            ChronoUnit length =
                    year ? ChronoUnit.YEARS : text.length() == "2024-01".length() ? ChronoUnit.MONTHS : ChronoUnit.DAYS;
            Instant next = start.atOffset(ZoneOffset.UTC).plus(1, length).toInstant();
            return new Span(
                    new Condition.Range.Cut(FieldValue.seconds(start), false),
                    new Condition.Range.Cut(FieldValue.seconds(next), false));
        });
    }

    /** What one bound covers: a number or an instant, or a whole day, month or year. */
    private record Span(Condition.Range.Cut start, Condition.Range.Cut end) {
        static Span point(BigDecimal value) {
            return new Span(new Condition.Range.Cut(value, false), new Condition.Range.Cut(value, true));
        }
    }
}
