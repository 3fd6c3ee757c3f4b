/* Montgomery products of long numbers, column by column. MontgomeryRing.java describes the steps. */

#include "column.h"

/* The modulus has n limbs, and then minus its inverse modulo 2^64. The output may be one of the inputs. */
static void montgomery_multiply(uint64_t *out, const uint64_t *a, const uint64_t *b, const uint64_t *modulus,
                                size_t n) {
    uint64_t quotient[VS_MAX_LIMBS], result[VS_MAX_LIMBS];
    column sum = {0};
    for (size_t k = 0; k < n; k++) {
        /* Two sums, so that their additions overlap. */
        column reduction = {0};
        for (size_t i = 0; i < k; i++) {
            column_add(&sum, a[i], b[k - i]);
            column_add(&reduction, quotient[i], modulus[k - i]);
        }
        column_add(&sum, a[k], b[0]);
        quotient[k] = (column_limb(sum) + column_limb(reduction)) * modulus[n];
        column_add(&reduction, quotient[k], modulus[0]);
        column_finish(&sum, reduction);
    }
    for (size_t k = n; k < 2 * n; k++) {
        column reduction = {0};
        for (size_t i = k - n + 1; i < n; i++) {
            column_add(&sum, a[i], b[k - i]);
            column_add(&reduction, quotient[i], modulus[k - i]);
        }
        result[k - n] = column_finish(&sum, reduction);
    }
    uint64_t borrow = 0;
    for (size_t i = 0; i < n; i++) {
        quotient[i] = limb_subtract(result[i], modulus[i], &borrow);
    }
    /* All ones if the result was already below the modulus. */
    uint64_t keep = column_limb(sum) - borrow;
    for (size_t i = 0; i < n; i++) {
        out[i] = (result[i] & keep) | (quotient[i] & ~keep);
    }
}

static inline const uint64_t *montgomery_operand(const uint64_t *work, const uint64_t *constants, int32_t place,
                                                 size_t n) {
    return place < 0 ? constants + (size_t)~place * n : work + (size_t)place * n;
}

static void montgomery_run(uint64_t *work, const uint64_t *constants, const int32_t *steps, size_t count,
                           const uint64_t *modulus, size_t n) {
    for (; count > 0; count--, steps += 3) {
        if (count > 1) {
            /* A large table of constants is read at random. */
            const uint8_t *next = (const uint8_t *)montgomery_operand(work, constants, steps[5], n);
            for (size_t at = 0; at < n * sizeof *work; at += 64) {
                prefetch(next + at);
            }
        }
        montgomery_multiply(work + (size_t)steps[0] * n, montgomery_operand(work, constants, steps[1], n),
                            montgomery_operand(work, constants, steps[2], n), modulus, n);
    }
}
