/* Gadget products modulo the prime of wide_ntt.h. WideNttRing.java describes the layout. */

enum { GADGET_DIGITS = 2 };

/* Adds the transformed digit times one row, a pair of polynomials, to the pair of sums. */
static inline void gadget_accumulate(int64_t *sums, const int64_t *digit, const int64_t *row, size_t n,
                                     const int64_t *table) {
    wide_plan plan = wide_plan_for(sums, n, table, 0);
    for (size_t i = 0; i < n; i += F64_LANES) {
        wide_vec x = wide_from_integer(wide_read(digit + i, F64_LANES));
        for (size_t at = i; at < 2 * n; at += n) {
            wide_vec y = wide_from_integer(wide_read(row + at, F64_LANES));
            wide_vec product = wide_times(x, y, plan.minus_q, plan.reciprocal);
            wide_store_final(&plan, at, wide_add(wide_from_integer(wide_load(&plan, at)), product));
        }
    }
}

static void gadget_product(int64_t *sums, const uint32_t *words, size_t count, const int64_t *rows, size_t n,
                           const int64_t *table) {
    int64_t digit[VS_MAX_GADGET_DEGREE];
    for (size_t k = 0; k < count; k++, words += n) {
        for (size_t place = 0; place < GADGET_DIGITS; place++, rows += 2 * n) {
            /* The offset makes both digits signed, and carries from the low one into the high one. */
            for (size_t i = 0; i < n; i++) {
                digit[i] = (int64_t)((words[i] + 0x80008000u) >> (16 * place) & 0xffffu) - 0x8000;
            }
            wide_forward(digit, n, table);
            gadget_accumulate(sums, digit, rows, n, table);
        }
    }
}
