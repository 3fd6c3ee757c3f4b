/* The negacyclic FFT of n real coefficients, as n/2 complex values. FftRing.java describes the layout. */

typedef struct {
    f64v re, im;
} fft_vec;

typedef fft_vec fft_root;

typedef struct {
    double *re, *im;
    const double *root_re, *root_im;
} fft_plan;

static inline fft_vec fft_times(fft_vec x, fft_vec y) {
    return (fft_vec){f64_mul_sub(x.re, y.re, f64_mul(x.im, y.im)), f64_mul_add(x.re, y.im, f64_mul(x.im, y.re))};
}

static inline fft_vec fft_load(const fft_plan *p, size_t i) {
    return (fft_vec){f64_load(p->re + i), f64_load(p->im + i)};
}

static inline void fft_store(const fft_plan *p, size_t i, fft_vec x) {
    f64_store(p->re + i, x.re);
    f64_store(p->im + i, x.im);
}

static inline fft_root fft_roots(const fft_plan *p, size_t first, size_t count) {
    return (fft_root){f64_repeat(p->root_re + first, count), f64_repeat(p->root_im + first, count)};
}

static inline void fft_zip(fft_vec *x, fft_vec *y) {
    f64_zip(&x->re, &y->re);
    f64_zip(&x->im, &y->im);
}

static inline void fft_unzip(fft_vec *x, fft_vec *y) {
    f64_unzip(&x->re, &y->re);
    f64_unzip(&x->im, &y->im);
}

static inline void fft_spread(const fft_plan *p, fft_vec *x, fft_vec *y, fft_root w) {
    (void)p;
    fft_vec right = fft_times(*y, w);
    *y = (fft_vec){f64_sub(x->re, right.re), f64_sub(x->im, right.im)};
    *x = (fft_vec){f64_add(x->re, right.re), f64_add(x->im, right.im)};
}

/* Multiplies by the conjugate of w, which is its inverse. */
static inline void fft_gather(const fft_plan *p, fft_vec *x, fft_vec *y, fft_root w) {
    (void)p;
    fft_vec d = {f64_sub(x->re, y->re), f64_sub(x->im, y->im)};
    *x = (fft_vec){f64_add(x->re, y->re), f64_add(x->im, y->im)};
    *y = (fft_vec){f64_mul_add(d.re, w.re, f64_mul(d.im, w.im)), f64_mul_sub(d.im, w.re, f64_mul(d.re, w.im))};
}

#define fft_store_final fft_store
#define T(name) fft_##name
#define LANES F64_LANES
#include "butterflies.h"

/* With n = 2 the one complex value is its own transform. */
static void fft_forward(double *a, size_t n, const double *roots) {
    if (n > 2) {
        fft_forward_network((fft_plan){a, a + n / 2, roots, roots + n / 2}, n / 2);
    }
}

static void fft_inverse(double *a, size_t n, const double *roots) {
    if (n > 2) {
        fft_inverse_network((fft_plan){a, a + n / 2, roots, roots + n / 2}, n / 2);
    }
    f64v scale = f64_all(2.0 / (double)n);
    for (size_t i = 0; i < n; i += F64_LANES) {
        f64_store(a + i, f64_mul(f64_load(a + i), scale));
    }
}

static void fft_multiply(double *out, const double *a, const double *b, size_t n) {
    size_t half = n / 2;
    for (size_t i = 0; i < half; i += F64_LANES) {
        fft_vec x = {f64_load(a + i), f64_load(a + half + i)}, y = {f64_load(b + i), f64_load(b + half + i)};
        fft_vec product = fft_times(x, y);
        f64_store(out + i, product.re);
        f64_store(out + half + i, product.im);
    }
}
