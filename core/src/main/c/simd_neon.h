/* The operations of simd_portable.h on the 128-bit vectors of AArch64. */
#include <arm_neon.h>

#define U32_LANES 4
typedef uint32x4_t u32v;

static inline u32v u32_load(const uint32_t *p) { return vld1q_u32(p); }
static inline void u32_store(uint32_t *p, u32v x) { vst1q_u32(p, x); }
static inline u32v u32_all(uint32_t x) { return vdupq_n_u32(x); }
static inline u32v u32_add(u32v x, u32v y) { return vaddq_u32(x, y); }
static inline u32v u32_sub(u32v x, u32v y) { return vsubq_u32(x, y); }
static inline u32v u32_mul_low(u32v x, u32v y) { return vmulq_u32(x, y); }
static inline u32v u32_fold(u32v x, u32v bound) { return vminq_u32(x, u32_sub(x, bound)); }

static inline u32v u32_mul_high(u32v x, u32v y) {
    uint64x2_t first = vmull_u32(vget_low_u32(x), vget_low_u32(y)), second = vmull_high_u32(x, y);
    return vuzp2q_u32(vreinterpretq_u32_u64(first), vreinterpretq_u32_u64(second));
}

static inline u32v u32_repeat(const uint32_t *p, size_t count) {
    return count == 1 ? u32_all(*p) : count == 2 ? vcombine_u32(vld1_u32(p), vld1_u32(p)) : u32_load(p);
}

static inline void u32_zip(u32v *x, u32v *y) {
    u32v first = vzip1q_u32(*x, *y);
    *y = vzip2q_u32(*x, *y);
    *x = first;
}

static inline void u32_unzip(u32v *x, u32v *y) {
    u32v even = vuzp1q_u32(*x, *y);
    *y = vuzp2q_u32(*x, *y);
    *x = even;
}

#define F64_LANES 2
typedef float64x2_t f64v;

static inline f64v f64_load(const double *p) { return vld1q_f64(p); }
static inline void f64_store(double *p, f64v x) { vst1q_f64(p, x); }
static inline f64v f64_all(double x) { return vdupq_n_f64(x); }
static inline f64v f64_repeat(const double *p, size_t count) { return count == 1 ? vld1q_dup_f64(p) : f64_load(p); }
static inline f64v f64_add(f64v x, f64v y) { return vaddq_f64(x, y); }
static inline f64v f64_sub(f64v x, f64v y) { return vsubq_f64(x, y); }
static inline f64v f64_mul(f64v x, f64v y) { return vmulq_f64(x, y); }
static inline f64v f64_mul_add(f64v x, f64v y, f64v z) { return vfmaq_f64(z, x, y); }
static inline f64v f64_mul_sub(f64v x, f64v y, f64v z) { return vfmaq_f64(vnegq_f64(z), x, y); }
static inline f64v f64_sub_product(f64v x, f64v y, f64v z) { return vfmsq_f64(x, y, z); }
static inline f64v f64_load_integers(const int32_t *p) { return vcvtq_f64_s64(vmovl_s32(vld1_s32(p))); }

static inline void f64_zip(f64v *x, f64v *y) {
    f64v first = vzip1q_f64(*x, *y);
    *y = vzip2q_f64(*x, *y);
    *x = first;
}

/* With two lanes, a zip is its own inverse. */
static inline void f64_unzip(f64v *x, f64v *y) { f64_zip(x, y); }

static inline void f64_load_columns(f64v *v, const double *p, size_t stride) {
    for (size_t j = 0; j < 8; j += 2) {
        v[j] = f64_load(p + j);
        v[j + 1] = f64_load(p + stride + j);
        f64_zip(v + j, v + j + 1);
    }
}

static inline f64v f64_bits_add(f64v x, f64v y) {
    return vreinterpretq_f64_u64(vaddq_u64(vreinterpretq_u64_f64(x), vreinterpretq_u64_f64(y)));
}

static inline f64v f64_bits_sub(f64v x, f64v y) {
    return vreinterpretq_f64_u64(vsubq_u64(vreinterpretq_u64_f64(x), vreinterpretq_u64_f64(y)));
}

static inline f64v f64_add_if_negative(f64v x, f64v y) {
    return f64_add(x, vreinterpretq_f64_u64(vandq_u64(vreinterpretq_u64_f64(y), vcltzq_f64(x))));
}

#define DOT_LANES 8
typedef struct {
    uint16x8_t high;
    int32x4_t low;
} dot_sum;

static inline dot_sum dot_zero(void) { return (dot_sum){vdupq_n_u16(0), vdupq_n_s32(0)}; }

static inline dot_sum dot_add(dot_sum sum, const uint8_t *high, const uint8_t *low, const int16_t *t) {
    int16x8_t factor = vld1q_s16(t), bytes = vreinterpretq_s16_u16(vmovl_u8(vld1_u8(low)));
    sum.high = vmlaq_u16(sum.high, vreinterpretq_u16_u8(vld1q_u8(high)), vreinterpretq_u16_s16(factor));
    sum.low = vmlal_high_s16(vmlal_s16(sum.low, vget_low_s16(bytes), vget_low_s16(factor)), bytes, factor);
    return sum;
}

static inline uint32_t dot_total(dot_sum sum) {
    return ((uint32_t)vaddvq_u16(sum.high) << 8) + vaddvq_u32(vreinterpretq_u32_s32(sum.low));
}

VS_INLINE void prefetch(const uint8_t *p) { __builtin_prefetch(p); }
