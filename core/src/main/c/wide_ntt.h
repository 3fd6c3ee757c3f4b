/*
 * The NTT modulo a prime q below 2^50. WideNttRing.java describes the table.
 *
 * Quotients are estimated in double precision. Values are signed and stay below 2q in size; roots are centred.
 * wide_times gives at most 7q/8 and wide_reduce about q/2, so both butterflies keep that bound.
 */

enum { WIDE_Q, WIDE_SCALE, WIDE_ROOTS };

/* Adding this rounds to an integer, which then stands in the low bits of the double. */
#define WIDE_ROUNDER 0x1.8p52

#if F64_LANES > 1

/* Integers held in doubles: a fused multiply-add recovers the low half of a product exactly. */
typedef f64v wide_vec;

#define wide_add f64_add
#define wide_sub f64_sub
#define wide_zip f64_zip
#define wide_unzip f64_unzip
#define wide_add_if_negative f64_add_if_negative

static inline wide_vec wide_all(int64_t x) { return f64_all((double)x); }
static inline wide_vec wide_read(const int64_t *p, size_t count) { return f64_repeat((const double *)p, count); }
static inline void wide_write(int64_t *p, wide_vec x) { f64_store((double *)p, x); }

static inline wide_vec wide_from_integer(wide_vec bits) {
    return f64_sub(f64_bits_add(bits, f64_all(WIDE_ROUNDER)), f64_all(WIDE_ROUNDER));
}

static inline wide_vec wide_to_integer(wide_vec x) {
    return f64_bits_sub(f64_add(x, f64_all(WIDE_ROUNDER)), f64_all(WIDE_ROUNDER));
}

static inline wide_vec wide_reduce(wide_vec x, wide_vec minus_q, f64v reciprocal) {
    f64v quotient = f64_sub(f64_mul_add(x, reciprocal, f64_all(WIDE_ROUNDER)), f64_all(WIDE_ROUNDER));
    return f64_mul_add(quotient, minus_q, x);
}

static inline wide_vec wide_times(wide_vec x, wide_vec y, wide_vec minus_q, f64v reciprocal) {
    f64v high = f64_mul(x, y);
    return f64_add(wide_reduce(high, minus_q, reciprocal), f64_mul_sub(x, y, high));
}

#else

/* Plain integers, since a fused multiply-add may be slow: the remainder is exact modulo 2^64. */
typedef int64_t wide_vec;

static inline wide_vec wide_add(wide_vec x, wide_vec y) { return x + y; }
static inline wide_vec wide_sub(wide_vec x, wide_vec y) { return x - y; }
static inline void wide_zip(wide_vec *x, wide_vec *y) { (void)x, (void)y; }
static inline void wide_unzip(wide_vec *x, wide_vec *y) { (void)x, (void)y; }
static inline wide_vec wide_add_if_negative(wide_vec x, wide_vec y) { return x + (y & -(int64_t)((uint64_t)x >> 63)); }
static inline wide_vec wide_all(int64_t x) { return x; }
static inline wide_vec wide_read(const int64_t *p, size_t count) { return (void)count, *p; }
static inline void wide_write(int64_t *p, wide_vec x) { *p = x; }
static inline wide_vec wide_from_integer(wide_vec x) { return x; }
static inline wide_vec wide_to_integer(wide_vec x) { return x; }

static inline wide_vec wide_times(wide_vec x, wide_vec y, wide_vec minus_q, f64v reciprocal) {
    double rounded = (double)x * (double)y * reciprocal + WIDE_ROUNDER;
    uint64_t quotient = (uint64_t)(int64_t)(rounded - WIDE_ROUNDER);
    return (int64_t)((uint64_t)x * (uint64_t)y + quotient * (uint64_t)minus_q);
}

static inline wide_vec wide_reduce(wide_vec x, wide_vec minus_q, f64v reciprocal) {
    return wide_times(x, 1, minus_q, reciprocal);
}

#endif

typedef wide_vec wide_root;

typedef struct {
    int64_t *a;
    const int64_t *roots;
    wide_vec q, minus_q;
    f64v reciprocal;
} wide_plan;

static inline wide_plan wide_plan_for(int64_t *a, size_t n, const int64_t *table, size_t inverse) {
    int64_t q = table[WIDE_Q];
    return (wide_plan){a, table + WIDE_ROOTS + n * inverse, wide_all(q), wide_all(-q), f64_all(1.0 / (double)q)};
}

static inline wide_vec wide_load(const wide_plan *p, size_t i) { return wide_read(p->a + i, F64_LANES); }
static inline void wide_store(const wide_plan *p, size_t i, wide_vec x) { wide_write(p->a + i, x); }

/* (-q, q) in. */
static inline void wide_store_integer(const wide_plan *p, size_t i, wide_vec x) {
    wide_store(p, i, wide_to_integer(wide_add_if_negative(x, p->q)));
}

static inline void wide_store_final(const wide_plan *p, size_t i, wide_vec x) {
    wide_store_integer(p, i, wide_reduce(x, p->minus_q, p->reciprocal));
}

static inline wide_root wide_roots(const wide_plan *p, size_t first, size_t count) {
    return wide_from_integer(wide_read(p->roots + first, count));
}

static inline void wide_spread(const wide_plan *p, wide_vec *x, wide_vec *y, wide_root w) {
    wide_vec left = wide_reduce(*x, p->minus_q, p->reciprocal), right = wide_times(*y, w, p->minus_q, p->reciprocal);
    *x = wide_add(left, right);
    *y = wide_sub(left, right);
}

static inline void wide_gather(const wide_plan *p, wide_vec *x, wide_vec *y, wide_root w) {
    wide_vec difference = wide_sub(*x, *y);
    *x = wide_reduce(wide_add(*x, *y), p->minus_q, p->reciprocal);
    *y = wide_times(difference, w, p->minus_q, p->reciprocal);
}

#define T(name) wide_##name
#define LANES F64_LANES
#include "butterflies.h"

static inline void wide_convert(const wide_plan *p, size_t n) {
    for (size_t i = 0; i < n; i += F64_LANES) {
        wide_store(p, i, wide_from_integer(wide_load(p, i)));
    }
}

static void wide_forward(int64_t *a, size_t n, const int64_t *table) {
    wide_plan plan = wide_plan_for(a, n, table, 0);
    wide_convert(&plan, n);
    wide_forward_network(plan, n);
}

static void wide_inverse(int64_t *a, size_t n, const int64_t *table) {
    wide_plan plan = wide_plan_for(a, n, table, 1);
    wide_convert(&plan, n);
    wide_inverse_network(plan, n);
    wide_vec scale = wide_all(table[WIDE_SCALE]);
    for (size_t i = 0; i < n; i += F64_LANES) {
        wide_store_integer(&plan, i, wide_times(wide_load(&plan, i), scale, plan.minus_q, plan.reciprocal));
    }
}

static void wide_multiply(int64_t *out, const int64_t *a, const int64_t *b, size_t n, const int64_t *table) {
    wide_plan plan = wide_plan_for(out, n, table, 0);
    for (size_t i = 0; i < n; i += F64_LANES) {
        wide_vec x = wide_from_integer(wide_read(a + i, F64_LANES)), y = wide_from_integer(wide_read(b + i, F64_LANES));
        wide_store_final(&plan, i, wide_times(x, y, plan.minus_q, plan.reciprocal));
    }
}
