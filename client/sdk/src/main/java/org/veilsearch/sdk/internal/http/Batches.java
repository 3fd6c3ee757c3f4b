package org.veilsearch.sdk.internal.http;

import java.util.ArrayList;
import java.util.List;

/** Cuts a list into parts that each fit in one request. */
public final class Batches {
    private Batches() {}

    /** Views of the list, in order. An empty list has none. */
    public static <T> List<List<T>> of(List<T> all, int most) {
        List<List<T>> batches = new ArrayList<>();
        for (int from = 0; from < all.size(); from += most) {
            batches.add(all.subList(from, Math.min(all.size(), from + most)));
        }
        return batches;
    }
}
