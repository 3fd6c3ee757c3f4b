package org.veilsearch.gateway.internal;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.internal.querytree.FieldNames;
import org.veilsearch.web.internal.Refusal;

/** Reads the fields and dates of a JSON body. */
final class JsonFields {
    static final String EXAMPLE = "{\"matter\": \"A-123\", \"tag\": [\"one\", \"two\"]}";
    private static final int MAX_DECIMALS = 1000;

    private JsonFields() {}

    static void addTo(Document.Builder document, Map<?, ?> fields) {
        fields.forEach((field, given) ->
                values(field, given).forEach(value -> checked(() -> document.field(String.valueOf(field), value))));
    }

    /** A field has a text, a number or a truth value, or a list of those. */
    static List<String> values(Object field, @Nullable Object given) {
        List<String> values = new ArrayList<>();
        for (Object value : given instanceof List<?> list ? list : Collections.singletonList(given)) {
            if (!(value instanceof String || value instanceof Number || value instanceof Boolean)) {
                String name = checked(() -> FieldNames.requireOwn(String.valueOf(field)));
                throw JsonBodies.wrongForm(
                        "has a field, '" + name + "', whose value is no text, number or truth value",
                        "\"fields\": " + EXAMPLE);
            }
            values.add(textOf(value));
        }
        return values;
    }

    /** Parses a date strictly, since Jackson would take 20010513 for seconds since 1970. */
    static Instant instantOf(String date) {
        try {
            return OffsetDateTime.parse(date).toInstant();
        } catch (DateTimeParseException e) {
            throw Refusal.invalid("The date is not a time with its zone; give one such as \"2001-05-13T10:00:00Z\"");
        }
    }

    /** Builds something of the SDK's from a request's values, which it checks. */
    static <T> T checked(Supplier<T> build) {
        try {
            return build.get();
        } catch (IllegalArgumentException e) {
            throw Refusal.invalid(String.valueOf(e.getMessage()));
        }
    }

    /** A field is matched exactly, so a decimal keeps the digits that were sent. A vast exponent is not written out. */
    private static String textOf(Object value) {
        return value instanceof BigDecimal number && number.scale() >= 0 && number.scale() <= MAX_DECIMALS
                ? number.toPlainString()
                : value.toString();
    }
}
