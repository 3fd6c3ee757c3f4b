/* External products and blind rotation in NGS, the ring layer of FINAL. NgsKeyTable.java describes the arguments. */
#include <string.h>

#include "ngs_fft.h"

enum { NGS_POINTS = VS_NGS_DEGREE / 2, NGS_CACHE_LINE = 64 };

/* To nearest, ties to even, below 2^51: a sum this large has no bits left for a fraction. */
VS_INLINE f64v ngs_round_product(f64v x, f64v y) {
    f64v large = f64_all(0x1.8p52);
    return f64_sub(f64_mul_add(x, y, large), large);
}

VS_INLINE f64v ngs_centre(f64v x, double modulus) {
    return f64_sub_product(x, ngs_round_product(x, f64_all(1 / modulus)), f64_all(modulus));
}

/* Continues a polynomial past its degree, so that a vector can be read from any coefficient on. */
VS_INLINE void ngs_extend(double *a) { f64_store(a + VS_NGS_DEGREE, f64_sub(f64_all(0), f64_load(a))); }

/* Adds coefficients `from` onwards of an extended polynomial to x. They count modulo 2N, and change sign at N. */
VS_INLINE f64v ngs_add_wrapped(f64v x, const double *a, size_t from) {
    static const double signs[] = {1, -1};
    return f64_mul_add(f64_load(a + from % VS_NGS_DEGREE), f64_all(signs[from / VS_NGS_DEGREE % 2]), x);
}

VS_INLINE f64v ngs_take_digit(double *rest, f64v rung, f64v reciprocal) {
    f64v x = f64_load(rest), digit = ngs_round_product(x, reciprocal);
    f64_store(rest, f64_sub_product(x, digit, rung));
    return digit;
}

/* Asks for lines `from` to `to`, out of 8, of a block of a later key. Each pass takes a share, to keep memory busy. */
VS_INLINE void ngs_look_ahead(const int32_t *key, size_t keys, size_t block, size_t from, size_t to) {
    VS_UNROLLED
    for (size_t line = keys * from; line < keys * to; line++) {
        prefetch((const uint8_t *)(key + VS_NGS_LOOKAHEAD + keys * block * NGS_BLOCK) + line * NGS_CACHE_LINE);
    }
}

/* Takes the next digit off each coefficient, and runs the outer pass on the digits. */
VS_INLINE void ngs_start_digit(vs_ngs_work *restrict work, double rung, const int32_t *key, size_t keys,
                               const double *restrict roots) {
    f64v size = f64_all(rung), reciprocal = f64_all(1 / rung);
    fft_vec v[NGS_RADIX];
    for (size_t row = 0; row < NGS_RADIX; row++) {
        ngs_look_ahead(key, keys, row, 0, 2);
        for (size_t place = 0; place < NGS_RADIX; place += F64_LANES) {
            VS_UNROLLED
            for (size_t block = 0; block < NGS_RADIX; block++) {
                double *rest = work->rest + (block * NGS_RADIX + row) * NGS_RADIX + place;
                v[block].re = ngs_take_digit(rest, size, reciprocal);
                v[block].im = ngs_take_digit(rest + NGS_POINTS, size, reciprocal);
            }
            ngs_spread_eight(v, roots, NGS_OUTER, 0, 0);
            ngs_store_eight(work->points + row * NGS_ROW + place, NGS_BLOCK, v);
        }
    }
}

VS_INLINE void ngs_accumulate(double *sum, const fft_vec *v, const int32_t *key) {
    VS_UNROLLED
    for (size_t j = 0; j < NGS_RADIX; j++, sum += NGS_ROW, key += NGS_ROW) {
        f64v re = f64_load_integers(key), im = f64_load_integers(key + NGS_RADIX);
        f64_store(sum, f64_sub_product(f64_mul_add(v[j].re, re, f64_load(sum)), v[j].im, im));
        f64_store(sum + NGS_RADIX, f64_mul_add(v[j].im, re, f64_mul_add(v[j].re, im, f64_load(sum + NGS_RADIX))));
    }
}

/* Ends the digit's transform, and adds its product with each of `keys` polynomials to that key's sum. */
VS_INLINE void ngs_finish_digit(vs_ngs_work *restrict work, const int32_t *restrict key, size_t keys,
                                const double *restrict roots) {
    fft_vec v[NGS_RADIX];
    for (size_t block = 0; block < NGS_RADIX; block++) {
        ngs_look_ahead(key, keys, block, 2, 4);
        for (size_t place = 0; place < NGS_RADIX; place += F64_LANES) {
            double *points = work->points + block * NGS_BLOCK + place;
            ngs_load_eight(v, points, NGS_ROW);
            ngs_spread_eight(v, roots, NGS_MIDDLE, block, 0);
            ngs_store_eight(points, NGS_ROW, v);
        }
    }
    for (size_t block = 0; block < NGS_RADIX; block++) {
        ngs_look_ahead(key, keys, block, 4, 8);
        for (size_t row = 0; row < NGS_RADIX; row += F64_LANES) {
            ngs_load_transposed(v, work->points + block * NGS_BLOCK + row * NGS_ROW);
            ngs_spread_eight(v, roots, NGS_INNER, block * NGS_RADIX + row, 0);
            VS_UNROLLED
            for (size_t k = 0; k < keys; k++) {
                size_t at = block * NGS_BLOCK + row;
                ngs_accumulate(work->sums[k] + at, v, key + k * VS_NGS_DEGREE + at);
            }
        }
    }
}

/* Sets the sums to the transformed products of work->rest with the keys of one step. */
static void ngs_multiply(vs_ngs_work *work, const vs_ngs_table *table, const int32_t *ladder, const int32_t *key) {
    memset(work->sums, 0, table->keys * sizeof work->sums[0]);
    for (int32_t j = 1; j <= ladder[0]; j++, key += table->keys * VS_NGS_DEGREE) {
        /* With a constant number of keys, the loops over them unroll. */
        if (table->keys == 1) {
            ngs_start_digit(work, ladder[j], key, 1, table->roots);
            ngs_finish_digit(work, key, 1, table->roots);
        } else {
            ngs_start_digit(work, ladder[j], key, 2, table->roots);
            ngs_finish_digit(work, key, 2, table->roots);
        }
    }
}

/* Transforms a sum back, which spoils it, and adds it to a polynomial without reducing. */
static void ngs_add_sum(double *restrict a, double *restrict sum, double *restrict points,
                        const double *restrict roots) {
    fft_vec v[NGS_RADIX];
    for (size_t block = 0; block < NGS_RADIX; block++) {
        for (size_t row = 0; row < NGS_RADIX; row += F64_LANES) {
            ngs_load_eight(v, sum + block * NGS_BLOCK + row, NGS_ROW);
            ngs_gather_eight(v, roots, NGS_INNER, block * NGS_RADIX + row);
            ngs_store_eight(sum + block * NGS_BLOCK + row, NGS_ROW, v);
        }
    }
    for (size_t block = 0; block < NGS_RADIX; block++) {
        for (size_t place = 0; place < NGS_RADIX; place += F64_LANES) {
            ngs_load_transposed(v, sum + block * NGS_BLOCK + place * NGS_ROW);
            ngs_gather_eight(v, roots, NGS_MIDDLE, block);
            ngs_store_eight(points + block * NGS_BLOCK + place, NGS_ROW, v);
        }
    }
    f64v scale = f64_all(1.0 / (NGS_POINTS * VS_NGS_KEY_SCALE));
    for (size_t k = 0; k < NGS_POINTS / NGS_RADIX; k += F64_LANES) {
        ngs_load_eight(v, points + k / NGS_RADIX * NGS_ROW + k % NGS_RADIX, NGS_BLOCK);
        ngs_gather_eight(v, roots, NGS_OUTER, 0);
        VS_UNROLLED
        for (size_t j = 0; j < NGS_RADIX; j++) {
            double *re = a + k + j * NGS_POINTS / NGS_RADIX, *im = re + NGS_POINTS;
            f64_store(re, f64_add(f64_load(re), ngs_round_product(v[j].re, scale)));
            f64_store(im, f64_add(f64_load(im), ngs_round_product(v[j].im, scale)));
        }
    }
}

/* Adds to `a` the external product of (X^u - 1) a with K, or with K+ - X^-u K- where a step has two keys. */
static void ngs_step(double *a, size_t u, vs_ngs_work *work, const vs_ngs_table *table, const int32_t *ladder,
                     const int32_t *key) {
    double modulus = table->modulus;
    ngs_extend(a);
    for (size_t k = 0; k < VS_NGS_DEGREE; k += F64_LANES) {
        f64v difference = ngs_add_wrapped(f64_sub(f64_all(0), f64_load(a + k)), a, k - u);
        f64_store(work->rest + k, ngs_centre(difference, modulus));
    }
    ngs_multiply(work, table, ladder, key);
    ngs_add_sum(a, work->sums[0], work->points, table->roots);
    if (table->keys == 2) {
        memset(work->rest, 0, sizeof work->rest);
        ngs_add_sum(work->rest, work->sums[1], work->points, table->roots);
        ngs_extend(work->rest);
        for (size_t k = 0; k < VS_NGS_DEGREE; k += F64_LANES) {
            f64_store(a + k, ngs_add_wrapped(f64_load(a + k), work->rest, k + u + VS_NGS_DEGREE));
        }
    }
}

static void ngs_read(double *a, const int32_t *coefficients, double modulus) {
    for (size_t k = 0; k < VS_NGS_DEGREE; k += F64_LANES) {
        f64_store(a + k, ngs_centre(f64_load_integers(coefficients + k), modulus));
    }
}

static void ngs_write(int32_t *coefficients, double *a, double modulus) {
    for (size_t k = 0; k < VS_NGS_DEGREE; k += F64_LANES) {
        f64_store(a + k, ngs_centre(f64_load(a + k), modulus));
    }
    for (size_t k = 0; k < VS_NGS_DEGREE; k++) {
        coefficients[k] = (int32_t)a[k];
    }
}

static void ngs_product(int32_t *polynomial, const vs_ngs_table *table, vs_ngs_work *work) {
    double *product = work->accumulators[0];
    ngs_read(work->rest, polynomial, table->modulus);
    ngs_multiply(work, table, table->ladders, table->values);
    memset(product, 0, sizeof work->accumulators[0]);
    ngs_add_sum(product, work->sums[0], work->points, table->roots);
    ngs_write(polynomial, product, table->modulus);
}

/* Step by step over the whole batch, so that each key comes from memory once. */
static void ngs_rotate(int32_t *polynomials, const int32_t *exponents, size_t count, const vs_ngs_table *table,
                       vs_ngs_work *work) {
    for (size_t i = 0; i < count; i++) {
        ngs_read(work->accumulators[i], polynomials + i * VS_NGS_DEGREE, table->modulus);
    }
    const int32_t *ladder = table->ladders, *key = table->values;
    for (size_t step = 0; step < table->steps; step++) {
        for (size_t i = 0; i < count; i++) {
            size_t u = (size_t)exponents[i * table->steps + step] % (2 * VS_NGS_DEGREE);
            if (u != 0) {
                ngs_step(work->accumulators[i], u, work, table, ladder, key);
            }
        }
        key += (size_t)ladder[0] * table->keys * VS_NGS_DEGREE;
        ladder += 1 + ladder[0];
    }
    for (size_t i = 0; i < count; i++) {
        ngs_write(polynomials + i * VS_NGS_DEGREE, work->accumulators[i], table->modulus);
    }
}
