package org.veilsearch.sdk.internal.state;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Keeps the most used of the things that a client can load again, within a bound for all its collections. Thread-safe. */
public final class ClientMemory {
    private final Cache<Object, byte[]> pages;
    private final Cache<Object, Weighed> others;
    private final long limit;

    public ClientMemory(long bytes) {
        limit = bytes;
        pages = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(bytes / 4 * 3)
                .<Object, byte[]>weigher((key, page) -> page.length)
                .build();
        others = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(bytes / 4)
                .<Object, Weighed>weigher((key, held) -> held.bytes)
                .<Object, Weighed>removalListener(
                        (key, held, cause) -> requireNonNull(held).release.run())
                .build();
    }

    public long limit() {
        return limit;
    }

    /** The opened pages of sealed files. */
    public Cache<Object, byte[]> pages() {
        return pages;
    }

    /** Keys of different types of value must differ. Threads that miss together each load, and all get the first's. */
    @SuppressWarnings("unchecked")
    public <T> T keep(Object key, int bytes, Supplier<T> load) {
        Weighed held = others.getIfPresent(key);
        if (held == null) {
            Weighed loaded = new Weighed(load.get(), bytes, () -> {});
            held = requireNonNullElse(others.asMap().putIfAbsent(key, loaded), loaded);
        }
        return (T) held.value;
    }

    public <T> Optional<T> find(Object key, Class<T> type) {
        return Optional.ofNullable(others.getIfPresent(key)).map(held -> type.cast(held.value));
    }

    /** The release runs when the value is evicted, replaced or forgotten. */
    public void put(Object key, Object value, int bytes, Runnable release) {
        others.put(key, new Weighed(value, bytes, release));
    }

    public void forget(Object key) {
        others.invalidate(key);
    }

    void forgetIf(Predicate<Object> isKey) {
        others.asMap().keySet().removeIf(isKey);
    }

    void clear() {
        others.invalidateAll();
        pages.invalidateAll();
    }

    private record Weighed(Object value, int bytes, Runnable release) {}
}
