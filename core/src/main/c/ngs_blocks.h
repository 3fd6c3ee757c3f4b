/*
 * Blind rotation under a block-binary secret. NgsBlockTable.java describes the arguments.
 *
 * A step runs the outer pass on all four digits. It then takes each eighth of the points through the other passes, the
 * products and the way back, while that eighth is in the first cache. "Block" keeps the meaning of ngs_fft.h here.
 */

enum { STEP_LINES = VS_STEP_VALUES * sizeof(int32_t) / NGS_CACHE_LINE };

/* The cache lines of the next step's keys that each turn of a loop asks for, so that memory is busy throughout. */
enum { OUTER_LINES = 6, MIDDLE_LINES = 4, INNER_LINES = 4, PRODUCT_LINES = 4, BACK_LINES = 8 };
_Static_assert(NGS_RADIX *(VS_STEP_DIGITS *(OUTER_LINES + MIDDLE_LINES + INNER_LINES) + NGS_RADIX * PRODUCT_LINES +
                           BACK_LINES) == STEP_LINES,
               "A step asks for exactly the keys of the next");

VS_INLINE void step_look_ahead(const uint8_t **ahead, size_t lines) {
    VS_UNROLLED
    for (size_t line = 0; line < lines; line++, *ahead += NGS_CACHE_LINE) {
        prefetch(*ahead);
    }
}

/* Splits `a` into digits, and runs the outer pass on each. */
VS_INLINE void step_start(vs_step_work *restrict work, const double *restrict a, const vs_step_table *table,
                          const uint8_t **ahead, int adders) {
    fft_vec v[NGS_RADIX];
    for (size_t row = 0; row < NGS_RADIX; row++) {
        const double *from = a + row * NGS_ROW;
        size_t stride = NGS_BLOCK;
        for (size_t digit = 0; digit < VS_STEP_DIGITS; digit++, from = work->rest, stride = NGS_ROW) {
            f64v rung = f64_all(work->rungs[digit]), reciprocal = f64_all(work->reciprocals[digit]);
            step_look_ahead(ahead, OUTER_LINES);
            for (size_t place = 0; place < NGS_RADIX; place += F64_LANES) {
                VS_UNROLLED
                for (size_t block = 0; block < NGS_RADIX; block++) {
                    f64v re = f64_load(from + block * stride + place);
                    f64v im = f64_load(from + block * stride + place + NGS_RADIX);
                    v[block] = (fft_vec){ngs_round_product(re, reciprocal), ngs_round_product(im, reciprocal)};
                    double *rest = work->rest + block * NGS_ROW + place;
                    f64_store(rest, f64_sub_product(re, v[block].re, rung));
                    f64_store(rest + NGS_RADIX, f64_sub_product(im, v[block].im, rung));
                }
                ngs_spread_eight(v, table->roots, NGS_OUTER, 0, adders);
                ngs_store_eight(work->points + digit * NGS_BLOCK + row * NGS_ROW + place, VS_STEP_STRIDE, v);
            }
        }
    }
}

/* Ends the transforms of one block of each digit, from `points` into `values`. */
VS_INLINE void step_finish(double *restrict values, double *restrict points, size_t block, const double *restrict roots,
                           const uint8_t **ahead, int adders) {
    fft_vec v[NGS_RADIX];
    for (size_t at = 0; at < VS_STEP_DIGITS * NGS_BLOCK; at += NGS_BLOCK) {
        step_look_ahead(ahead, MIDDLE_LINES);
        for (size_t place = 0; place < NGS_RADIX; place += F64_LANES) {
            ngs_load_eight(v, points + at + place, NGS_ROW);
            ngs_spread_eight(v, roots, NGS_MIDDLE, block, adders);
            ngs_store_eight(points + at + place, NGS_ROW, v);
        }
    }
    for (size_t at = 0; at < VS_STEP_DIGITS * NGS_BLOCK; at += NGS_BLOCK) {
        step_look_ahead(ahead, INNER_LINES);
        for (size_t row = 0; row < NGS_RADIX; row += F64_LANES) {
            ngs_load_transposed(v, points + at + row * NGS_ROW);
            ngs_spread_eight(v, roots, NGS_INNER, block * NGS_RADIX + row, adders);
            ngs_store_eight(values + at + row, NGS_ROW, v);
        }
    }
}

VS_INLINE fft_vec step_times(fft_vec x, fft_vec y) {
    return (fft_vec){f64_sub_product(f64_mul(x.re, y.re), x.im, y.im), f64_mul_add(x.im, y.re, f64_mul(x.re, y.im))};
}

VS_INLINE fft_vec step_add_times(fft_vec sum, fft_vec x, fft_vec y) {
    return (fft_vec){f64_sub_product(f64_mul_add(x.re, y.re, sum.re), x.im, y.im),
                     f64_mul_add(x.im, y.re, f64_mul_add(x.re, y.im, sum.im))};
}

/* Sets one block of the sum, over the keys, of X^u - 1 times the digits' products with that key. */
VS_INLINE void step_multiply(double *restrict sum, const double *restrict values, const int32_t *restrict key,
                             const size_t *u, size_t block, const double *restrict powers, const uint8_t **ahead) {
    static const uint8_t reversed[NGS_RADIX] = {0, 4, 2, 6, 1, 5, 3, 7};
    const double *row_powers = powers + 2 * 2 * VS_NGS_DEGREE;
    for (size_t j = 0; j < NGS_RADIX; j++, key += VS_STEP_KEYS * VS_STEP_DIGITS * NGS_ROW) {
        size_t exponent = 1 + 4 * (size_t)reversed[block] + 256 * (size_t)reversed[j];
        step_look_ahead(ahead, PRODUCT_LINES);
        for (size_t row = 0; row < NGS_RADIX; row += F64_LANES) {
            fft_vec products[VS_STEP_KEYS], total;
            VS_UNROLLED
            for (size_t digit = 0; digit < VS_STEP_DIGITS; digit++) {
                const double *value = values + digit * NGS_BLOCK + j * NGS_ROW + row;
                fft_vec x = {f64_load(value), f64_load(value + NGS_RADIX)};
                VS_UNROLLED
                for (size_t k = 0; k < VS_STEP_KEYS; k++) {
                    const int32_t *part = key + (digit * VS_STEP_KEYS + k) * NGS_ROW + row;
                    fft_vec y = {f64_load_integers(part), f64_load_integers(part + NGS_RADIX)};
                    products[k] = digit == 0 ? step_times(x, y) : step_add_times(products[k], x, y);
                }
            }
            VS_UNROLLED
            for (size_t k = 0; k < VS_STEP_KEYS; k++) {
                const double *shared = powers + 2 * (u[k] * exponent % (2 * VS_NGS_DEGREE));
                const double *own = row_powers + u[k] % (NGS_RADIX * NGS_RADIX) * NGS_ROW + row;
                fft_vec x = {f64_all(shared[0]), f64_all(shared[1])}, y = {f64_load(own), f64_load(own + NGS_RADIX)};
                fft_vec less_one = {f64_sub_product(f64_mul_sub(x.re, y.re, f64_all(1)), x.im, y.im),
                                    f64_mul_add(x.im, y.re, f64_mul(x.re, y.im))};
                total = k == 0 ? step_times(products[k], less_one) : step_add_times(total, products[k], less_one);
            }
            f64_store(sum + j * NGS_ROW + row, total.re);
            f64_store(sum + j * NGS_ROW + row + NGS_RADIX, total.im);
        }
    }
}

/* Takes one block of the sum back through the inner and middle passes, into `points`. */
VS_INLINE void step_return(double *restrict points, double *restrict sum, size_t block, const double *restrict roots) {
    fft_vec v[NGS_RADIX];
    for (size_t row = 0; row < NGS_RADIX; row += F64_LANES) {
        ngs_load_eight(v, sum + row, NGS_ROW);
        ngs_gather_eight(v, roots, NGS_INNER, block * NGS_RADIX + row);
        ngs_store_eight(sum + row, NGS_ROW, v);
    }
    for (size_t place = 0; place < NGS_RADIX; place += F64_LANES) {
        ngs_load_transposed(v, sum + place * NGS_ROW);
        ngs_gather_eight(v, roots, NGS_MIDDLE, block);
        ngs_store_eight(points + place, NGS_ROW, v);
    }
}

/* Runs the outer pass back, adds the result to `a`, and centres that. */
VS_INLINE void step_add(double *restrict a, const double *restrict points, const vs_step_table *table,
                        const uint8_t **ahead) {
    f64v scale = f64_all(1.0 / (NGS_POINTS * VS_STEP_KEY_SCALE));
    double modulus = table->modulus;
    fft_vec v[NGS_RADIX];
    for (size_t row = 0; row < NGS_RADIX; row++) {
        step_look_ahead(ahead, BACK_LINES);
        for (size_t place = 0; place < NGS_RADIX; place += F64_LANES) {
            ngs_load_eight(v, points + row * NGS_ROW + place, VS_STEP_STRIDE);
            ngs_gather_eight(v, table->roots, NGS_OUTER, 0);
            VS_UNROLLED
            for (size_t block = 0; block < NGS_RADIX; block++) {
                double *re = a + block * NGS_BLOCK + row * NGS_ROW + place, *im = re + NGS_RADIX;
                f64_store(re, ngs_centre(f64_mul_add(v[block].re, scale, f64_load(re)), modulus));
                f64_store(im, ngs_centre(f64_mul_add(v[block].im, scale, f64_load(im)), modulus));
            }
        }
    }
}

VS_INLINE void step_run(double *a, const size_t *u, const int32_t *key, const vs_step_table *table, vs_step_work *work,
                        int adders) {
    const uint8_t *ahead = (const uint8_t *)(key + VS_STEP_VALUES);
    step_start(work, a, table, &ahead, adders);
    for (size_t block = 0; block < NGS_RADIX; block++, key += VS_STEP_VALUES / NGS_RADIX) {
        double *points = work->points + block * VS_STEP_STRIDE;
        step_finish(work->values, points, block, table->roots, &ahead, adders);
        step_multiply(work->sum, work->values, key, u, block, table->powers, &ahead);
        step_return(points, work->sum, block, table->roots);
    }
    step_add(a, work->points, table, &ahead);
}

/* An accumulator lies as the points do: each row has 8 coefficients of the first half, then 8 of the second. */
static inline size_t step_place(size_t k) {
    return k % NGS_POINTS / NGS_RADIX * NGS_ROW + k / NGS_POINTS * NGS_RADIX + k % NGS_RADIX;
}

/* Step by step over the whole batch, so that each key comes from memory once. */
static void ngs_rotate_blocks(int32_t *polynomials, const int32_t *exponents, size_t count, const vs_step_table *table,
                              vs_step_work *work) {
    for (size_t digit = 0; digit < VS_STEP_DIGITS; digit++) {
        work->rungs[digit] = table->rungs[digit];
        work->reciprocals[digit] = 1 / work->rungs[digit];
    }
    for (size_t k = 0; k < count * VS_NGS_DEGREE; k += F64_LANES) {
        f64_store(work->accumulators[k / VS_NGS_DEGREE] + step_place(k % VS_NGS_DEGREE),
                  ngs_centre(f64_load_integers(polynomials + k), table->modulus));
    }
    for (size_t step = 0; step < table->steps; step++) {
        for (size_t i = 0; i < count; i++) {
            size_t u[VS_STEP_KEYS];
            for (size_t k = 0; k < VS_STEP_KEYS; k++) {
                u[k] = (size_t)exponents[(i * table->steps + step) * VS_STEP_KEYS + k] % (2 * VS_NGS_DEGREE);
            }
            /* With a constant choice of butterfly, no loop has to ask for it. */
            if (table->adders) {
                step_run(work->accumulators[i], u, table->values + step * VS_STEP_VALUES, table, work, 1);
            } else {
                step_run(work->accumulators[i], u, table->values + step * VS_STEP_VALUES, table, work, 0);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        double *a = work->accumulators[i];
        for (size_t k = 0; k < VS_NGS_DEGREE; k += F64_LANES) {
            f64_store(a + k, ngs_round_product(f64_load(a + k), f64_all(1)));
        }
        for (size_t k = 0; k < VS_NGS_DEGREE; k++) {
            polynomials[i * VS_NGS_DEGREE + k] = (int32_t)a[step_place(k)];
        }
    }
}
