package org.veilsearch.sdk.internal.query;

import java.util.List;
import java.util.stream.Stream;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.sdk.internal.text.FieldValue;

/** Numbers and dates, as a field holds them and as a range names them. */
public final class ValueParsers {
    private static final String[] VALUES = {
        "-12.50", "1.5E+10", ".5", "2024-02", "2024-02-29", "2024-02-29 10:00", "2024-02-29T10:00:00.5+02:00", "n/a"
    };

    private ValueParsers() {}

    public static List<Parser> all() {
        return List.of(
                Parser.ofText("valu", ValueParsers::readValue, VALUES),
                Parser.ofText(
                        "rang",
                        ValueParsers::readRange,
                        ">=5000",
                        "100..500,",
                        "..2024",
                        "2024-01..2024-03-31",
                        "<2024-02-29T10:00:00Z"));
    }

    /** A value is within the bounds that include it, and outside those that do not. */
    private static void readValue(String text) {
        FieldValue value = FieldValue.of(text);
        if (value.type() != FieldValue.Type.TEXT) {
            String bare = text.strip();
            for (String range : List.of(">=" + bare, "<=" + bare, bare + "..")) {
                Parser.check(holds(range, value), "a value is outside " + range);
            }
            for (String range : List.of(">" + bare, "<" + bare)) {
                Parser.check(!holds(range, value), "a value is within " + range);
            }
        }
    }

    private static boolean holds(String range, FieldValue value) {
        return RangeReader.read("amount", value.type(), range).orElseThrow().locate(value) == 0;
    }

    /** A search halves sorted values by their place beside the range, so that place must never fall. */
    private static void readRange(String typed) {
        List<FieldValue> sorted = Stream.of(VALUES)
                .map(FieldValue::of)
                .sorted(FieldValue.order(false))
                .toList();
        for (Condition.Range range : RangeReader.read("amount", typed)) {
            List<Integer> places = sorted.stream()
                    .map(value -> Integer.signum(range.locate(value)))
                    .toList();
            Parser.check(places.stream().sorted().toList().equals(places), "a range is not one stretch of values");
            Parser.check(!range.isEmpty() || !places.contains(0), "an empty range holds a value");
        }
    }
}
