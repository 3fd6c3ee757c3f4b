package org.veilsearch.benchmarks;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Inputs that are taken in turn, so that no cache or branch predictor learns a single one. */
final class Cycle<T> {
    private final List<T> items;
    private int place;

    Cycle(int count, Supplier<T> source) {
        items = Stream.generate(source).limit(count).toList();
    }

    T next() {
        place = (place + 1) % items.size();
        return items.get(place);
    }
}
