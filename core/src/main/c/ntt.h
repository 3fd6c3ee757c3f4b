/* The NTT modulo a prime q below 2^30, with Harvey's lazy butterflies. NttTable.java describes the table. */

enum { NTT_Q, NTT_Q_INVERSE, NTT_RADIX, NTT_RADIX_QUOTIENT, NTT_SCALE, NTT_SCALE_QUOTIENT, NTT_ROOTS };

typedef u32v ntt_vec;

/* A factor w, and floor(w 2^32 / q). */
typedef struct {
    u32v value, quotient;
} ntt_root;

typedef struct {
    uint32_t *a;
    const uint32_t *roots, *quotients;
    u32v q, twice_q;
} ntt_plan;

static inline ntt_plan ntt_plan_for(uint32_t *a, size_t n, const uint32_t *table, size_t inverse) {
    const uint32_t *roots = table + NTT_ROOTS + 2 * n * inverse;
    return (ntt_plan){a, roots, roots + n, u32_all(table[NTT_Q]), u32_all(2 * table[NTT_Q])};
}

static inline ntt_root ntt_constant(const uint32_t *pair) { return (ntt_root){u32_all(pair[0]), u32_all(pair[1])}; }

/* Shoup's product: any x in, [0, 2q) out. */
static inline u32v ntt_times_lazy(u32v x, ntt_root w, u32v q) {
    return u32_sub(u32_mul_low(x, w.value), u32_mul_low(u32_mul_high(x, w.quotient), q));
}

static inline u32v ntt_load(const ntt_plan *p, size_t i) { return u32_load(p->a + i); }
static inline void ntt_store(const ntt_plan *p, size_t i, u32v x) { u32_store(p->a + i, x); }

static inline void ntt_store_final(const ntt_plan *p, size_t i, u32v x) {
    ntt_store(p, i, u32_fold(u32_fold(x, p->twice_q), p->q));
}

static inline ntt_root ntt_roots(const ntt_plan *p, size_t first, size_t count) {
    return (ntt_root){u32_repeat(p->roots + first, count), u32_repeat(p->quotients + first, count)};
}

/* [0, 4q) in and out. */
static inline void ntt_spread(const ntt_plan *p, u32v *x, u32v *y, ntt_root w) {
    u32v left = u32_fold(*x, p->twice_q), right = ntt_times_lazy(*y, w, p->q);
    *x = u32_add(left, right);
    *y = u32_sub(u32_add(left, p->twice_q), right);
}

/* [0, 2q) in and out. */
static inline void ntt_gather(const ntt_plan *p, u32v *x, u32v *y, ntt_root w) {
    u32v difference = u32_sub(u32_add(*x, p->twice_q), *y);
    *x = u32_fold(u32_add(*x, *y), p->twice_q);
    *y = ntt_times_lazy(difference, w, p->q);
}

#define ntt_zip u32_zip
#define ntt_unzip u32_unzip
#define T(name) ntt_##name
#define LANES U32_LANES
#include "butterflies.h"

static void ntt_forward(uint32_t *a, size_t n, const uint32_t *table) {
    ntt_forward_network(ntt_plan_for(a, n, table, 0), n);
}

static void ntt_inverse(uint32_t *a, size_t n, const uint32_t *table) {
    ntt_plan plan = ntt_plan_for(a, n, table, 1);
    ntt_inverse_network(plan, n);
    ntt_root scale = ntt_constant(table + NTT_SCALE);
    for (size_t i = 0; i < n; i += U32_LANES) {
        u32_store(a + i, u32_fold(ntt_times_lazy(u32_load(a + i), scale, plan.q), plan.q));
    }
}

static void ntt_multiply(uint32_t *out, const uint32_t *a, const uint32_t *b, size_t n, const uint32_t *table) {
    u32v q = u32_all(table[NTT_Q]), q_inverse = u32_all(table[NTT_Q_INVERSE]);
    ntt_root radix = ntt_constant(table + NTT_RADIX);
    for (size_t i = 0; i < n; i += U32_LANES) {
        u32v x = u32_load(a + i), y = u32_load(b + i);
        /* Montgomery's reduction gives x y / 2^32 in (0, 2q); the product with 2^32 mod q takes that factor out. */
        u32v multiple = u32_mul_low(u32_mul_low(x, y), q_inverse);
        u32v reduced = u32_sub(u32_add(u32_mul_high(x, y), q), u32_mul_high(multiple, q));
        u32_store(out + i, u32_fold(ntt_times_lazy(reduced, radix, q), q));
    }
}
