/*
 * Vectors of one lane, in plain C. This header defines the operations that every form provides.
 *
 * zip interleaves two vectors: x becomes x0 y0 x1 y1 ... and y the rest. unzip undoes it.
 * load_columns reads one row of 8 values for each lane, and gives the 8 columns.
 * repeat loads `count` values, a power of two, and repeats them across the lanes. It may read a whole vector.
 */
#include <string.h>

#define U32_LANES 1
typedef uint32_t u32v;

static inline u32v u32_load(const uint32_t *p) { return *p; }
static inline void u32_store(uint32_t *p, u32v x) { *p = x; }
static inline u32v u32_all(uint32_t x) { return x; }
static inline u32v u32_repeat(const uint32_t *p, size_t count) { return (void)count, *p; }
static inline u32v u32_add(u32v x, u32v y) { return x + y; }
static inline u32v u32_sub(u32v x, u32v y) { return x - y; }
static inline u32v u32_mul_low(u32v x, u32v y) { return x * y; }
static inline u32v u32_mul_high(u32v x, u32v y) { return (uint32_t)((uint64_t)x * y >> 32); }
static inline void u32_zip(u32v *x, u32v *y) { (void)x, (void)y; }
static inline void u32_unzip(u32v *x, u32v *y) { (void)x, (void)y; }

/* Takes [0, 2 bound) to [0, bound), for a bound of at most 2^31, without a branch. */
static inline u32v u32_fold(u32v x, u32v bound) {
    uint32_t less = x - bound;
    return less + (bound & (0u - (less >> 31)));
}

#define F64_LANES 1
typedef double f64v;

static inline f64v f64_load(const double *p) { return *p; }
static inline void f64_store(double *p, f64v x) { *p = x; }
static inline f64v f64_all(double x) { return x; }
static inline f64v f64_repeat(const double *p, size_t count) { return (void)count, *p; }
static inline f64v f64_add(f64v x, f64v y) { return x + y; }
static inline f64v f64_sub(f64v x, f64v y) { return x - y; }
static inline f64v f64_mul(f64v x, f64v y) { return x * y; }
static inline f64v f64_mul_add(f64v x, f64v y, f64v z) { return x * y + z; }
static inline f64v f64_mul_sub(f64v x, f64v y, f64v z) { return x * y - z; }
static inline f64v f64_sub_product(f64v x, f64v y, f64v z) { return x - y * z; }
static inline f64v f64_load_integers(const int32_t *p) { return *p; }
static inline void f64_load_columns(f64v *v, const double *p, size_t stride) {
    (void)stride, memcpy(v, p, 8 * sizeof *p);
}
static inline void f64_zip(f64v *x, f64v *y) { (void)x, (void)y; }
static inline void f64_unzip(f64v *x, f64v *y) { (void)x, (void)y; }

/* A running dot product, modulo 2^24, of 24-bit values (a 16-bit and an 8-bit plane) with 16-bit ones. */
#define DOT_LANES 64
typedef struct {
    uint16_t high;
    uint32_t low;
} dot_sum;

static inline dot_sum dot_zero(void) { return (dot_sum){0, 0}; }

static inline dot_sum dot_add(dot_sum sum, const uint8_t *high, const uint8_t *low, const int16_t *t) {
    for (size_t j = 0; j < DOT_LANES; j++) {
        uint16_t value;
        memcpy(&value, high + 2 * j, sizeof value);
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        value = (uint16_t)(value << 8 | value >> 8);
#endif
        sum.high = (uint16_t)(sum.high + (uint32_t)value * (uint16_t)t[j]);
    }
    for (size_t j = 0; j < DOT_LANES; j++) {
        sum.low += (uint32_t)((int16_t)low[j] * t[j]);
    }
    return sum;
}

static inline uint32_t dot_total(dot_sum sum) { return ((uint32_t)sum.high << 8) + sum.low; }

VS_INLINE void prefetch(const uint8_t *p) {
#if defined(__GNUC__)
    __builtin_prefetch(p);
#else
    (void)p;
#endif
}
