/*
 * The FFT of fft.h for 1024 coefficients alone, cut into radix-8 passes so that ngs.h can work between them.
 *
 * The 512 points are 8 blocks of 8 rows of 8. A row is stored as its 8 real parts, then its 8 imaginary ones. The outer
 * pass combines blocks, the middle one rows, and the inner one the points of a row. The inner pass works on transposed
 * blocks and leaves them so. NgsRoots.java describes the table of roots.
 */

/* Counted in doubles. */
enum { NGS_RADIX = 8, NGS_ROW = 2 * NGS_RADIX, NGS_BLOCK = NGS_RADIX * NGS_ROW };

/* Where each pass starts in the tree of roots. */
enum { NGS_OUTER = 1, NGS_MIDDLE = NGS_RADIX, NGS_INNER = NGS_RADIX * NGS_RADIX };

/* The root cos (1 + i tan). In this form a butterfly is six fused operations, two deep. */
typedef struct {
    f64v cos, tan;
} ngs_root;

/* The four roots of one radix-8 step. Each lane has its own in the inner pass. */
VS_INLINE ngs_root ngs_root_of(const double *roots, size_t pass, size_t index, size_t which) {
    size_t node = pass + index;
    const double *p = roots + node / NGS_RADIX * 4 * NGS_ROW + which * NGS_ROW + node % NGS_RADIX;
    return pass == NGS_INNER ? (ngs_root){f64_load(p), f64_load(p + NGS_RADIX)}
                             : (ngs_root){f64_all(p[0]), f64_all(p[NGS_RADIX])};
}

/*
 * (x, y) becomes (x + w y, x - w y), with i w for w if `turned`. With `adders` it takes four products and four
 * additions, which is faster where a processor adds beside its multipliers and not in them.
 */
VS_INLINE void ngs_spread(fft_vec *x, fft_vec *y, ngs_root w, int turned, int adders) {
    f64v re = f64_sub_product(y->re, w.tan, y->im), im = f64_mul_add(w.tan, y->re, y->im);
    if (adders) {
        re = f64_mul(w.cos, re), im = f64_mul(w.cos, im);
        *y = turned ? (fft_vec){f64_add(x->re, im), f64_sub(x->im, re)}
                    : (fft_vec){f64_sub(x->re, re), f64_sub(x->im, im)};
        *x = turned ? (fft_vec){f64_sub(x->re, im), f64_add(x->im, re)}
                    : (fft_vec){f64_add(x->re, re), f64_add(x->im, im)};
    } else if (turned) {
        *y = (fft_vec){f64_mul_add(w.cos, im, x->re), f64_sub_product(x->im, w.cos, re)};
        *x = (fft_vec){f64_sub_product(x->re, w.cos, im), f64_mul_add(w.cos, re, x->im)};
    } else {
        *y = (fft_vec){f64_sub_product(x->re, w.cos, re), f64_sub_product(x->im, w.cos, im)};
        *x = (fft_vec){f64_mul_add(w.cos, re, x->re), f64_mul_add(w.cos, im, x->im)};
    }
}

/* Undoes ngs_spread, but for a factor of 2. */
VS_INLINE void ngs_gather(fft_vec *x, fft_vec *y, ngs_root w, int turned) {
    fft_vec d = turned ? (fft_vec){f64_sub(x->im, y->im), f64_sub(y->re, x->re)}
                       : (fft_vec){f64_sub(x->re, y->re), f64_sub(x->im, y->im)};
    *x = (fft_vec){f64_add(x->re, y->re), f64_add(x->im, y->im)};
    *y = (fft_vec){f64_mul(w.cos, f64_mul_add(w.tan, d.im, d.re)), f64_mul(w.cos, f64_sub_product(d.im, w.tan, d.re))};
}

VS_INLINE void ngs_spread_eight(fft_vec *v, const double *roots, size_t pass, size_t index, int adders) {
    ngs_root w = ngs_root_of(roots, pass, index, 0);
    VS_UNROLLED
    for (size_t j = 0; j < 4; j++) {
        ngs_spread(v + j, v + j + 4, w, 0, adders);
    }
    VS_UNROLLED
    for (int half = 0; half < 2; half++, v += 4) {
        w = ngs_root_of(roots, pass, index, 1);
        ngs_spread(v, v + 2, w, half, adders);
        ngs_spread(v + 1, v + 3, w, half, adders);
        w = ngs_root_of(roots, pass, index, 2 + (size_t)half);
        ngs_spread(v, v + 1, w, 0, adders);
        ngs_spread(v + 2, v + 3, w, 1, adders);
    }
}

VS_INLINE void ngs_gather_eight(fft_vec *v, const double *roots, size_t pass, size_t index) {
    VS_UNROLLED
    for (int half = 0; half < 2; half++) {
        fft_vec *four = v + 4 * half;
        ngs_root w = ngs_root_of(roots, pass, index, 2 + (size_t)half);
        ngs_gather(four, four + 1, w, 0);
        ngs_gather(four + 2, four + 3, w, 1);
        w = ngs_root_of(roots, pass, index, 1);
        ngs_gather(four, four + 2, w, half);
        ngs_gather(four + 1, four + 3, w, half);
    }
    ngs_root w = ngs_root_of(roots, pass, index, 0);
    VS_UNROLLED
    for (size_t j = 0; j < 4; j++) {
        ngs_gather(v + j, v + j + 4, w, 0);
    }
}

VS_INLINE void ngs_load_eight(fft_vec *v, const double *p, size_t stride) {
    VS_UNROLLED
    for (size_t j = 0; j < NGS_RADIX; j++) {
        v[j] = (fft_vec){f64_load(p + j * stride), f64_load(p + j * stride + NGS_RADIX)};
    }
}

VS_INLINE void ngs_store_eight(double *p, size_t stride, const fft_vec *v) {
    VS_UNROLLED
    for (size_t j = 0; j < NGS_RADIX; j++) {
        f64_store(p + j * stride, v[j].re);
        f64_store(p + j * stride + NGS_RADIX, v[j].im);
    }
}

/* Reads F64_LANES rows of a block, so that v[j] holds point j of each. */
VS_INLINE void ngs_load_transposed(fft_vec *v, const double *rows) {
    f64v re[NGS_RADIX], im[NGS_RADIX];
    f64_load_columns(re, rows, NGS_ROW);
    f64_load_columns(im, rows + NGS_RADIX, NGS_ROW);
    VS_UNROLLED
    for (size_t j = 0; j < NGS_RADIX; j++) {
        v[j] = (fft_vec){re[j], im[j]};
    }
}
