/* The operations of simd_portable.h on 256-bit vectors, with AVX2 and FMA. */
#include <immintrin.h>

static inline __m256i load_bytes(const void *p) { return _mm256_loadu_si256((const __m256i *)p); }

#define U32_LANES 8
typedef __m256i u32v;

static inline u32v u32_load(const uint32_t *p) { return load_bytes(p); }
static inline void u32_store(uint32_t *p, u32v x) { _mm256_storeu_si256((__m256i *)p, x); }
static inline u32v u32_all(uint32_t x) { return _mm256_set1_epi32((int)x); }
static inline u32v u32_add(u32v x, u32v y) { return _mm256_add_epi32(x, y); }
static inline u32v u32_sub(u32v x, u32v y) { return _mm256_sub_epi32(x, y); }
static inline u32v u32_mul_low(u32v x, u32v y) { return _mm256_mullo_epi32(x, y); }
static inline u32v u32_fold(u32v x, u32v bound) { return _mm256_min_epu32(x, u32_sub(x, bound)); }

static inline u32v u32_mul_high(u32v x, u32v y) {
    u32v even = _mm256_mul_epu32(x, y);
    u32v odd = _mm256_mul_epu32(_mm256_srli_epi64(x, 32), _mm256_srli_epi64(y, 32));
    return _mm256_blend_epi32(_mm256_srli_epi64(even, 32), odd, 0xaa);
}

static inline u32v u32_repeat(const uint32_t *p, size_t count) {
    switch (count) {
    case 1:
        return u32_all(*p);
    case 2:
        return _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)p));
    case 4:
        return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)p));
    default:
        return u32_load(p);
    }
}

static inline void u32_zip(u32v *x, u32v *y) {
    u32v low = _mm256_unpacklo_epi32(*x, *y), high = _mm256_unpackhi_epi32(*x, *y);
    *x = _mm256_permute2x128_si256(low, high, 0x20);
    *y = _mm256_permute2x128_si256(low, high, 0x31);
}

static inline void u32_unzip(u32v *x, u32v *y) {
    __m256 low = _mm256_castsi256_ps(_mm256_permute2x128_si256(*x, *y, 0x20));
    __m256 high = _mm256_castsi256_ps(_mm256_permute2x128_si256(*x, *y, 0x31));
    *x = _mm256_castps_si256(_mm256_shuffle_ps(low, high, 0x88));
    *y = _mm256_castps_si256(_mm256_shuffle_ps(low, high, 0xdd));
}

#define F64_LANES 4
typedef __m256d f64v;

static inline f64v f64_load(const double *p) { return _mm256_loadu_pd(p); }
static inline void f64_store(double *p, f64v x) { _mm256_storeu_pd(p, x); }
static inline f64v f64_all(double x) { return _mm256_set1_pd(x); }
static inline f64v f64_add(f64v x, f64v y) { return _mm256_add_pd(x, y); }
static inline f64v f64_sub(f64v x, f64v y) { return _mm256_sub_pd(x, y); }
static inline f64v f64_mul(f64v x, f64v y) { return _mm256_mul_pd(x, y); }
static inline f64v f64_mul_add(f64v x, f64v y, f64v z) { return _mm256_fmadd_pd(x, y, z); }
static inline f64v f64_mul_sub(f64v x, f64v y, f64v z) { return _mm256_fmsub_pd(x, y, z); }
static inline f64v f64_sub_product(f64v x, f64v y, f64v z) { return _mm256_fnmadd_pd(y, z, x); }
static inline f64v f64_load_integers(const int32_t *p) {
    return _mm256_cvtepi32_pd(_mm_loadu_si128((const __m128i *)p));
}

static inline f64v f64_load_halves(const double *low, const double *high) {
    return _mm256_insertf128_pd(_mm256_castpd128_pd256(_mm_loadu_pd(low)), _mm_loadu_pd(high), 1);
}

static inline void f64_load_columns(f64v *v, const double *p, size_t stride) {
    for (size_t j = 0; j < 8; j += 2) {
        f64v even = f64_load_halves(p + j, p + 2 * stride + j),
             odd = f64_load_halves(p + stride + j, p + 3 * stride + j);
        v[j] = _mm256_unpacklo_pd(even, odd);
        v[j + 1] = _mm256_unpackhi_pd(even, odd);
    }
}

static inline f64v f64_repeat(const double *p, size_t count) {
    return _mm256_castsi256_pd(u32_repeat((const uint32_t *)p, 2 * count));
}

static inline void f64_zip(f64v *x, f64v *y) {
    f64v low = _mm256_unpacklo_pd(*x, *y), high = _mm256_unpackhi_pd(*x, *y);
    *x = _mm256_permute2f128_pd(low, high, 0x20);
    *y = _mm256_permute2f128_pd(low, high, 0x31);
}

static inline void f64_unzip(f64v *x, f64v *y) {
    f64v low = _mm256_permute2f128_pd(*x, *y, 0x20), high = _mm256_permute2f128_pd(*x, *y, 0x31);
    *x = _mm256_unpacklo_pd(low, high);
    *y = _mm256_unpackhi_pd(low, high);
}

/* Only the vector forms have these: integer arithmetic on the bits of doubles, and a sign fix without a branch. */
static inline f64v f64_bits_add(f64v x, f64v y) {
    return _mm256_castsi256_pd(_mm256_add_epi64(_mm256_castpd_si256(x), _mm256_castpd_si256(y)));
}

static inline f64v f64_bits_sub(f64v x, f64v y) {
    return _mm256_castsi256_pd(_mm256_sub_epi64(_mm256_castpd_si256(x), _mm256_castpd_si256(y)));
}

static inline f64v f64_add_if_negative(f64v x, f64v y) {
    return f64_add(x, _mm256_and_pd(y, _mm256_cmp_pd(x, _mm256_setzero_pd(), _CMP_LT_OQ)));
}

#define DOT_LANES 16
typedef struct {
    __m256i high, low;
} dot_sum;

static inline dot_sum dot_zero(void) { return (dot_sum){_mm256_setzero_si256(), _mm256_setzero_si256()}; }

static inline dot_sum dot_add(dot_sum sum, const uint8_t *high, const uint8_t *low, const int16_t *t) {
    __m256i factor = load_bytes(t), bytes = _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)low));
    sum.high = _mm256_add_epi16(sum.high, _mm256_mullo_epi16(load_bytes(high), factor));
    sum.low = _mm256_add_epi32(sum.low, _mm256_madd_epi16(bytes, factor));
    return sum;
}

static inline uint32_t dot_total(dot_sum sum) {
    __m256i all = _mm256_add_epi32(sum.low, _mm256_madd_epi16(sum.high, _mm256_set1_epi16(256)));
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1));
    half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4e));
    return (uint32_t)_mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 0xb1)));
}

VS_INLINE void prefetch(const uint8_t *p) { _mm_prefetch((const char *)p, _MM_HINT_T0); }
