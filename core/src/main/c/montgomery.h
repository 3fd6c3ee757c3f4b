/* Montgomery products of long numbers, column by column. MontgomeryRing.java describes the steps. */

#include "column.h"

#if defined(VS_FORM_AVX512) && !defined(VS_EMULATE_AVX512) && defined(__SIZEOF_INT128__)
#include <string.h>

#include "montgomery_ifma.h"
#endif

/*
 * The modulus has n limbs, and then minus its inverse modulo 2^64. The result is below twice the modulus, and its top
 * bit is returned.
 */
static uint64_t column_product(uint64_t *result, const uint64_t *a, const uint64_t *b, const uint64_t *modulus,
                               size_t n) {
    uint64_t quotient[VS_MAX_LIMBS];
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
    return column_limb(sum);
}

static inline void reduce_once(uint64_t *out, const uint64_t *result, uint64_t top, const uint64_t *modulus, size_t n) {
    uint64_t reduced[VS_MAX_LIMBS], borrow = 0;
    for (size_t i = 0; i < n; i++) {
        reduced[i] = limb_subtract(result[i], modulus[i], &borrow);
    }
    /* All ones if the result was already below the modulus. */
    uint64_t keep = top - borrow;
    for (size_t i = 0; i < n; i++) {
        out[i] = (result[i] & keep) | (reduced[i] & ~keep);
    }
}

static inline const uint64_t *montgomery_operand(const uint64_t *work, const uint64_t *constants, int32_t place,
                                                 size_t n) {
    return place < 0 ? constants + (size_t)~place * n : work + (size_t)place * n;
}

static void montgomery_run(uint64_t *work, const uint64_t *constants, const int32_t *steps, size_t count,
                           const uint64_t *modulus, size_t n) {
#if defined(VS_IFMA)
    int has_ifma = vs_has_ifma();
    digit_array modulus_digits;
    to_digits(&modulus_digits, modulus, n, 0, MAX_DIGIT_VECTORS);
#endif
    for (; count > 0; count--, steps += 3) {
        if (count > 1) {
            /* A large table of constants is read at random. */
            const uint8_t *next = (const uint8_t *)montgomery_operand(work, constants, steps[5], n);
            for (size_t at = 0; at < n * sizeof *work; at += 64) {
                prefetch(next + at);
            }
        }
        const uint64_t *a = montgomery_operand(work, constants, steps[1], n);
        const uint64_t *b = montgomery_operand(work, constants, steps[2], n);
        uint64_t result[VS_MAX_LIMBS];
#if defined(VS_IFMA)
        uint64_t top = has_ifma ? ifma_product(result, a, b, &modulus_digits, modulus[n], n)
                                : column_product(result, a, b, modulus, n);
#else
        uint64_t top = column_product(result, a, b, modulus, n);
#endif
        reduce_once(work + (size_t)steps[0] * n, result, top, modulus, n);
    }
}
