package org.veilsearch.sdk;

import java.util.stream.Stream;

/** The order of a search's hits. Hits that it cannot tell apart come newest first, and then by name. Immutable. */
public final class Sort {
    /** The most relevant first: by BM25 in {@code compact}, where the title weighs more, and by score in a ranked inbox. */
    public static final Sort BEST = new Sort("best");

    /** By the documents' own dates, latest first. */
    public static final Sort NEWEST = new Sort("newest");

    /** By the documents' own dates, earliest first. */
    public static final Sort OLDEST = new Sort("oldest");

    private final String name;

    private Sort(String name) {
        this.name = name;
    }

    /** The order that the command line and the gateway spell so, in any case. */
    public static Sort named(String name) {
        return Stream.of(BEST, NEWEST, OLDEST)
                .filter(sort -> sort.name.equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("There is no order '" + name + "'; use best, newest or oldest"));
    }

    /** The name that {@link #named} takes. */
    @Override
    public String toString() {
        return name;
    }
}
