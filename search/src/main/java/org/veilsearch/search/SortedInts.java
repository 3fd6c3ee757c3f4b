package org.veilsearch.search;

import java.util.Arrays;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;

/** Sets of numbers, held as ascending arrays. */
final class SortedInts {
    private SortedInts() {}

    static int[] distinct(int[] values) {
        int[] sorted = values.clone();
        if (isStrictlyAscending(sorted)) {
            return sorted;
        }
        Arrays.sort(sorted);
        int size = 1;
        for (int i = 1; i < sorted.length; i++) {
            if (sorted[i] != sorted[size - 1]) {
                sorted[size++] = sorted[i];
            }
        }
        return Arrays.copyOf(sorted, size);
    }

    static boolean isStrictlyAscending(int[] values) {
        for (int i = 1; i < values.length; i++) {
            if (values[i] <= values[i - 1]) {
                return false;
            }
        }
        return true;
    }

    static int[] shuffled(int[] values, RandomStream random) {
        int[] order = Samplers.permutation(random, values.length);
        Arrays.setAll(order, i -> values[order[i]]);
        return order;
    }

    static Encoder write(Encoder out, int[] values) {
        out.i32(values.length);
        for (int value : values) {
            out.i32(value);
        }
        return out;
    }

    static int[] read(Decoder in) {
        int[] values = new int[in.count(Integer.BYTES)];
        Arrays.setAll(values, i -> in.i32(0, Integer.MAX_VALUE));
        in.require(isStrictlyAscending(values), "its positions are not in order");
        return values;
    }
}
