/* Tests rows against probes, and leaves a row at its first coefficient outside the window. See WindowScan.java. */

enum {
    SCAN_CHECKS = 128,
    SCAN_DIGIT_BITS = 15,
    /* Elements between prefetches: with three bytes to an element, three cache lines. */
    SCAN_STRIDE = 64,
    SCAN_ROWS_AHEAD = 2
};

typedef struct {
    uint32_t first, second;
} scan_pair;

/* The dot products of a row with t and with t + 32. Meanwhile the row at `ahead`, if any, is fetched. */
static inline scan_pair scan_dots(const uint8_t *row, size_t n, const int16_t *t, const uint8_t *ahead) {
    dot_sum first = dot_zero(), second = dot_zero();
    for (size_t start = 0; start < n; start += SCAN_STRIDE) {
        if (ahead) {
            prefetch(ahead + 3 * start);
            prefetch(ahead + 3 * start + 64);
            prefetch(ahead + 3 * start + 128);
        }
        for (size_t lane = 0; lane < SCAN_STRIDE; lane += DOT_LANES) {
            size_t j = start + lane;
            first = dot_add(first, row + 2 * j, row + 2 * n + j, t + j);
            second = dot_add(second, row + 2 * j, row + 2 * n + j, t + j + 32);
        }
    }
    return (scan_pair){dot_total(first), dot_total(second)};
}

/* Non-zero unless the product at this offset of the probe lies within 2^22 of its target, modulo 2^24. */
static inline uint32_t scan_misses(const uint8_t *targets, size_t offset, uint32_t product) {
    size_t coefficient = SCAN_CHECKS - 1 - offset;
    uint32_t target = (uint32_t)(targets[coefficient / 2] >> (coefficient % 2 * 4)) << 20;
    return (target - product + (1u << 22)) & (1u << 23);
}

static inline int scan_row(const uint8_t *row, size_t n, const int16_t *probe, size_t digits, const uint8_t *ahead) {
    for (size_t step = 0; step < SCAN_CHECKS / 2; step++) {
        /* Most rows fail in the first steps, so those take the offsets at which the probe is aligned. */
        size_t offset = (step & 1) * 64 + (step & 2) * 8 + step / 4;
        scan_pair sums = scan_dots(row, n, probe + offset, step == 0 ? ahead : NULL);
        if (digits > 1) {
            scan_pair upper = scan_dots(row, n, probe + n + SCAN_CHECKS + offset, NULL);
            sums.first += upper.first << SCAN_DIGIT_BITS;
            sums.second += upper.second << SCAN_DIGIT_BITS;
        }
        if (scan_misses(row + 3 * n, offset, sums.first) | scan_misses(row + 3 * n, offset + 32, sums.second)) {
            return 0;
        }
    }
    return 1;
}

static void window_scan(const vs_scan *scan, uint8_t *matches) {
    size_t n = scan->degree, row_bytes = 3 * n + SCAN_CHECKS / 2, probe_length = scan->digits * (n + SCAN_CHECKS);
    for (size_t r = 0; r < scan->row_count; r++) {
        const uint8_t *row = scan->rows + r * row_bytes;
        const uint8_t *ahead = r + SCAN_ROWS_AHEAD < scan->row_count ? row + SCAN_ROWS_AHEAD * row_bytes : NULL;
        if (ahead) {
            prefetch(ahead + 3 * n);
        }
        for (size_t p = 0; p < scan->probe_count; p++) {
            int match = scan_row(row, n, scan->probes + p * probe_length, scan->digits, p == 0 ? ahead : NULL);
            matches[p * scan->row_count + r] = (uint8_t)match;
        }
    }
}
