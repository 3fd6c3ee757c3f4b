/*
 * Multiplies the 38-bit values of a stream by their factors, and sums each run modulo q = 2^38 - FOLD_GAP. Both are
 * split into halves of 19 bits, so that a run needs one reduction. No branch or address depends on either.
 */

enum { FOLD_HALF_BITS = 19, FOLD_BITS = 38, FOLD_GAP = 86015, FOLD_VALUE_BYTES = 5 };

#define FOLD_HALF_MASK ((UINT64_C(1) << FOLD_HALF_BITS) - 1)
#define FOLD_MASK ((UINT64_C(1) << FOLD_BITS) - 1)

static inline uint64_t fold_total(u64v x) {
    uint64_t lanes[U64_LANES], total = 0;
    u64_store(lanes, x);
    for (size_t i = 0; i < U64_LANES; i++) {
        total += lanes[i];
    }
    return total;
}

/* low + 2^19 middle + 2^38 high, modulo q. A run has at most 128 values, so each is below 2^46. */
static inline uint64_t fold_reduce(uint64_t low, uint64_t middle, uint64_t high) {
    uint64_t x = low + ((middle & FOLD_HALF_MASK) << FOLD_HALF_BITS) + (high + (middle >> FOLD_HALF_BITS)) * FOLD_GAP;
    x = (x & FOLD_MASK) + (x >> FOLD_BITS) * FOLD_GAP; /* Below 2^42. */
    x = (x & FOLD_MASK) + (x >> FOLD_BITS) * FOLD_GAP; /* Below 2q. */
    return (x + ((x + FOLD_GAP) >> FOLD_BITS) * FOLD_GAP) & FOLD_MASK;
}

static void point_fold(uint64_t *sums, size_t runs, const uint8_t *stream, const uint64_t *factors) {
    u64v raised = u64_all(0);
    for (size_t run = 0, i = 0, length = TAG_DEGREE / runs; run < runs; run++) {
        u64v low = u64_all(0), middle = low, high = low;
        for (size_t end = i + length; i < end; i += U64_LANES) {
            u64v value = u64_and(u64_load_values(stream + FOLD_VALUE_BYTES * i), u64_all(FOLD_MASK));
            u64v x0 = u64_and(value, u64_all(FOLD_HALF_MASK)), x1 = u64_shift_right(value, FOLD_HALF_BITS);
            u64v y0 = u64_load(factors + i), y1 = u64_shift_right(y0, 32);
            raised = u64_or(raised, u64_add(value, u64_all(FOLD_GAP)));
            low = u64_add(low, u64_mul_low(x0, y0));
            middle = u64_add(middle, u64_add(u64_mul_low(x0, y1), u64_mul_low(x1, y0)));
            high = u64_add(high, u64_mul_low(x1, y1));
        }
        sums[run] = fold_reduce(fold_total(low), fold_total(middle), fold_total(high));
    }
    sums[runs] = fold_total(u64_shift_right(raised, FOLD_BITS));
}
