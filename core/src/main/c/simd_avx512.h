/* The operations of simd_avx2.h on 512-bit vectors, with AVX-512 F and BW. */
#if defined(VS_EMULATE_AVX512)
/* For tests on a CPU without AVX-512: SIMDe spells each intrinsic out in narrower ones. */
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
/* Some SIMDe releases give this alias the wrong arguments. */
#undef _mm512_madd_epi16
#define _mm512_madd_epi16 simde_mm512_madd_epi16
/* Some lack these. */
#undef _mm512_cvtepu8_epi16
#define _mm512_cvtepu8_epi16(x) _mm512_and_si512(_mm512_cvtepi8_epi16(x), _mm512_set1_epi16(0xff))
#undef _mm512_cvtepi32_pd
#define _mm512_cvtepi32_pd(x)                                                                                          \
    _mm512_insertf64x4(_mm512_castpd256_pd512(_mm256_cvtepi32_pd(_mm256_castsi256_si128(x))),                          \
                       _mm256_cvtepi32_pd(_mm256_extracti128_si256(x, 1)), 1)
#else
#include <immintrin.h>
#endif

#define U32_LANES 16
typedef __m512i u32v;

static inline u32v u32_load(const uint32_t *p) { return _mm512_loadu_si512(p); }
static inline void u32_store(uint32_t *p, u32v x) { _mm512_storeu_si512(p, x); }
static inline u32v u32_all(uint32_t x) { return _mm512_set1_epi32((int)x); }
static inline u32v u32_add(u32v x, u32v y) { return _mm512_add_epi32(x, y); }
static inline u32v u32_sub(u32v x, u32v y) { return _mm512_sub_epi32(x, y); }
static inline u32v u32_mul_low(u32v x, u32v y) { return _mm512_mullo_epi32(x, y); }
static inline u32v u32_fold(u32v x, u32v bound) { return _mm512_min_epu32(x, u32_sub(x, bound)); }

static inline u32v u32_mul_high(u32v x, u32v y) {
    u32v even = _mm512_mul_epu32(x, y);
    u32v odd = _mm512_mul_epu32(_mm512_srli_epi64(x, 32), _mm512_srli_epi64(y, 32));
    u32v high_halves = _mm512_set_epi32(31, 15, 29, 13, 27, 11, 25, 9, 23, 7, 21, 5, 19, 3, 17, 1);
    return _mm512_permutex2var_epi32(even, high_halves, odd);
}

static inline u32v u32_repeat(const uint32_t *p, size_t count) {
    switch (count) {
    case 1:
        return u32_all(*p);
    case 2:
        return _mm512_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)p));
    case 4:
        return _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)p));
    case 8:
        return _mm512_broadcast_i64x4(_mm256_loadu_si256((const __m256i *)p));
    default:
        return u32_load(p);
    }
}

static inline void u32_permute_pair(u32v *x, u32v *y, u32v first, uint32_t step) {
    u32v second = _mm512_permutex2var_epi32(*x, u32_add(first, u32_all(step)), *y);
    *x = _mm512_permutex2var_epi32(*x, first, *y);
    *y = second;
}

static inline void u32_zip(u32v *x, u32v *y) {
    u32_permute_pair(x, y, _mm512_set_epi32(23, 7, 22, 6, 21, 5, 20, 4, 19, 3, 18, 2, 17, 1, 16, 0), 8);
}

static inline void u32_unzip(u32v *x, u32v *y) {
    u32_permute_pair(x, y, _mm512_set_epi32(30, 28, 26, 24, 22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 0), 1);
}

#define F64_LANES 8
typedef __m512d f64v;

static inline f64v f64_load(const double *p) { return _mm512_loadu_pd(p); }
static inline void f64_store(double *p, f64v x) { _mm512_storeu_pd(p, x); }
static inline f64v f64_all(double x) { return _mm512_set1_pd(x); }
static inline f64v f64_add(f64v x, f64v y) { return _mm512_add_pd(x, y); }
static inline f64v f64_sub(f64v x, f64v y) { return _mm512_sub_pd(x, y); }
static inline f64v f64_mul(f64v x, f64v y) { return _mm512_mul_pd(x, y); }
static inline f64v f64_mul_add(f64v x, f64v y, f64v z) { return _mm512_fmadd_pd(x, y, z); }
static inline f64v f64_mul_sub(f64v x, f64v y, f64v z) { return _mm512_fmsub_pd(x, y, z); }
static inline f64v f64_sub_product(f64v x, f64v y, f64v z) { return _mm512_fnmadd_pd(y, z, x); }
static inline f64v f64_load_integers(const int32_t *p) {
    return _mm512_cvtepi32_pd(_mm256_loadu_si256((const __m256i *)p));
}

static inline f64v f64_load_halves(const double *low, const double *high) {
    return _mm512_insertf64x4(_mm512_castpd256_pd512(_mm256_loadu_pd(low)), _mm256_loadu_pd(high), 1);
}

/* The loads do one of a transposition's three rounds of shuffles. */
static inline void f64_load_columns(f64v *v, const double *p, size_t stride) {
    __m512i first = _mm512_set_epi64(13, 12, 9, 8, 5, 4, 1, 0), second = _mm512_set_epi64(15, 14, 11, 10, 7, 6, 3, 2);
    for (size_t j = 0; j < 8; j += 4, p += 4) {
        f64v r02 = f64_load_halves(p, p + 2 * stride), r13 = f64_load_halves(p + stride, p + 3 * stride);
        f64v r46 = f64_load_halves(p + 4 * stride, p + 6 * stride),
             r57 = f64_load_halves(p + 5 * stride, p + 7 * stride);
        f64v even_low = _mm512_unpacklo_pd(r02, r13), even_high = _mm512_unpacklo_pd(r46, r57);
        f64v odd_low = _mm512_unpackhi_pd(r02, r13), odd_high = _mm512_unpackhi_pd(r46, r57);
        v[j] = _mm512_permutex2var_pd(even_low, first, even_high);
        v[j + 1] = _mm512_permutex2var_pd(odd_low, first, odd_high);
        v[j + 2] = _mm512_permutex2var_pd(even_low, second, even_high);
        v[j + 3] = _mm512_permutex2var_pd(odd_low, second, odd_high);
    }
}

static inline f64v f64_repeat(const double *p, size_t count) {
    return _mm512_castsi512_pd(u32_repeat((const uint32_t *)p, 2 * count));
}

static inline void f64_permute_pair(f64v *x, f64v *y, __m512i first, long long step) {
    f64v second = _mm512_permutex2var_pd(*x, _mm512_add_epi64(first, _mm512_set1_epi64(step)), *y);
    *x = _mm512_permutex2var_pd(*x, first, *y);
    *y = second;
}

static inline void f64_zip(f64v *x, f64v *y) { f64_permute_pair(x, y, _mm512_set_epi64(11, 3, 10, 2, 9, 1, 8, 0), 4); }

static inline void f64_unzip(f64v *x, f64v *y) {
    f64_permute_pair(x, y, _mm512_set_epi64(14, 12, 10, 8, 6, 4, 2, 0), 1);
}

static inline f64v f64_bits_add(f64v x, f64v y) {
    return _mm512_castsi512_pd(_mm512_add_epi64(_mm512_castpd_si512(x), _mm512_castpd_si512(y)));
}

static inline f64v f64_bits_sub(f64v x, f64v y) {
    return _mm512_castsi512_pd(_mm512_sub_epi64(_mm512_castpd_si512(x), _mm512_castpd_si512(y)));
}

static inline f64v f64_add_if_negative(f64v x, f64v y) {
    return _mm512_mask_add_pd(x, _mm512_cmp_pd_mask(x, _mm512_setzero_pd(), _CMP_LT_OQ), x, y);
}

#define DOT_LANES 32
typedef struct {
    __m512i high, low;
} dot_sum;

static inline dot_sum dot_zero(void) { return (dot_sum){_mm512_setzero_si512(), _mm512_setzero_si512()}; }

static inline dot_sum dot_add(dot_sum sum, const uint8_t *high, const uint8_t *low, const int16_t *t) {
    __m512i factor = _mm512_loadu_si512(t), bytes = _mm512_cvtepu8_epi16(_mm256_loadu_si256((const __m256i *)low));
    sum.high = _mm512_add_epi16(sum.high, _mm512_mullo_epi16(_mm512_loadu_si512(high), factor));
    sum.low = _mm512_add_epi32(sum.low, _mm512_madd_epi16(bytes, factor));
    return sum;
}

static inline uint32_t dot_total(dot_sum sum) {
    __m512i all = _mm512_add_epi32(sum.low, _mm512_madd_epi16(sum.high, _mm512_set1_epi16(256)));
    /* Not _mm512_reduce_add_epi32: compilers end it with a signed addition, which may overflow. */
    __m256i half = _mm256_add_epi32(_mm512_castsi512_si256(all), _mm512_extracti64x4_epi64(all, 1));
    __m128i quarter = _mm_add_epi32(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
    quarter = _mm_add_epi32(quarter, _mm_unpackhi_epi64(quarter, quarter));
    return (uint32_t)_mm_cvtsi128_si32(quarter) + (uint32_t)_mm_extract_epi32(quarter, 1);
}

VS_INLINE void prefetch(const uint8_t *p) { _mm_prefetch((const char *)p, _MM_HINT_T0); }
