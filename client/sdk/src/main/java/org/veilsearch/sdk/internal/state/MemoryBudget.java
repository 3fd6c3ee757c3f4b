package org.veilsearch.sdk.internal.state;

import java.lang.ref.WeakReference;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/**
 * Keeps the most recently used of the things that a client can load again. One that is pushed out stays reachable until
 * it is collected, so work that is using it does not load it twice. Thread-safe.
 */
public final class MemoryBudget {
    private final long limit;
    private final Map<Kept<?>, Held> held = new LinkedHashMap<>(16, 0.75f, true);
    private long total;

    public MemoryBudget(long bytes) {
        this.limit = bytes;
    }

    /** An empty place, for values that the function weighs in bytes. */
    public <T> Kept<T> keep(ToLongFunction<T> weigh) {
        return new Kept<>(weigh);
    }

    private synchronized void use(Kept<?> place, Held now) {
        Held before = held.put(place, now);
        total += now.bytes - (before == null ? 0 : before.bytes);
        for (Iterator<Held> oldest = held.values().iterator(); total > limit && held.size() > 1; oldest.remove()) {
            total -= oldest.next().bytes;
        }
    }

    private record Held(Object value, long bytes) {}

    /** The place of one value. */
    public final class Kept<T> {
        private final ToLongFunction<T> weigh;
        private WeakReference<T> last = new WeakReference<>(null);

        private Kept(ToLongFunction<T> weigh) {
            this.weigh = weigh;
        }

        /** Each call weighs the value again. */
        public synchronized T get(Supplier<T> load) {
            T value = last.get();
            if (value == null) {
                value = load.get();
                last = new WeakReference<>(value);
            }
            use(this, new Held(value, weigh.applyAsLong(value)));
            return value;
        }
    }
}
