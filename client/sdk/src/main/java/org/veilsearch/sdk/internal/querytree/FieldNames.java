package org.veilsearch.sdk.internal.querytree;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Checks the names that programs give fields. */
public final class FieldNames {
    private static final Pattern NAME = Pattern.compile(QueryTree.FIELD_NAME);
    private static final Set<String> QUERY_OPERATORS = Set.of("subject", "title", "name", "after", "before", "mailto");

    private FieldNames() {}

    /** Returns the name of any field, in lower case. */
    public static String require(String field) {
        if (!NAME.matcher(requireNonNull(field, "A field's name is null")).matches()) {
            throw new IllegalArgumentException("'" + field
                    + "' cannot name a field; use a letter and then up to 63 letters, digits or underscores");
        }
        return field.toLowerCase(Locale.ROOT);
    }

    /** Returns the name of a field that a document can have, in lower case. */
    public static String requireOwn(String field) {
        String name = require(field);
        if (QUERY_OPERATORS.contains(name)) {
            throw new IllegalArgumentException("'" + field
                    + "' cannot name a field; use a name other than subject, title, name, after, before and mailto");
        }
        return name;
    }

    /** Returns a copy of a field's values. */
    public static List<String> requireValues(String field, Collection<String> values) {
        if (values == null || values.stream().anyMatch(Objects::isNull)) {
            throw new NullPointerException("A value of the field '" + field + "' is null; leave it out");
        }
        return List.copyOf(values);
    }
}
