package org.veilsearch.sdk;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.internal.querytree.FieldNames;

/** The order of a search's hits. Hits that it cannot tell apart come newest first, and then by name. Immutable. */
public final class Sort {
    /** The most relevant first: by BM25 in {@code compact}, where the title weighs more, and by score in a ranked inbox. */
    public static final Sort BEST = new Sort("best");

    /** By the documents' own dates, latest first. */
    public static final Sort NEWEST = new Sort("newest");

    /** By the documents' own dates, earliest first. */
    public static final Sort OLDEST = new Sort("oldest");

    private static final String ASCENDING = ":asc";
    private static final String DESCENDING = ":desc";

    private final String name;

    private Sort(String name) {
        this.name = name;
    }

    /**
     * By a field of a {@code compact} collection, least first. Numbers come before dates, dates before other text, and
     * documents without the field last. Of several values, the one that sorts first counts. The field may also be {@code
     * name} or {@code title}, or else {@code date} or {@code size} unless an own field has that name.
     */
    public static Sort ascending(String field) {
        return new Sort(FieldNames.require(field) + ASCENDING);
    }

    /** As {@link #ascending}, but with the greatest number, date or text first. */
    public static Sort descending(String field) {
        return new Sort(FieldNames.require(field) + DESCENDING);
    }

    /** The order that the command line and the gateway spell so, in any case. */
    public static Sort named(String name) {
        String[] parts = requireNonNull(name, "The order's name is null").split("(?=:)", 2);
        if (parts.length == 2 && parts[1].equalsIgnoreCase(ASCENDING)) {
            return ascending(parts[0]);
        } else if (parts.length == 2 && parts[1].equalsIgnoreCase(DESCENDING)) {
            return descending(parts[0]);
        }
        return Stream.of(BEST, NEWEST, OLDEST)
                .filter(sort -> sort.name.equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no order '" + name + "'; use best, newest or oldest, or FIELD:asc or FIELD:desc"));
    }

    /** The field that it sorts by, if it does. */
    public Optional<String> field() {
        return name.contains(":") ? Optional.of(name.substring(0, name.indexOf(':'))) : Optional.empty();
    }

    /** Whether it puts a field's greatest value first. */
    public boolean isDescending() {
        return name.endsWith(DESCENDING);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sort sort && name.equals(sort.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    /** The name that {@link #named} takes. */
    @Override
    public String toString() {
        return name;
    }
}
