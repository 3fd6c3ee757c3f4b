/*
 * The product of montgomery.h on digits of 52 bits, for processors with AVX-512 IFMA.
 *
 * Each step divides by 2^52, and so all of them by a little more than 2^(64 n). The first factor is shifted up by the
 * difference, which gives exactly the result of the other forms.
 */
#define VS_IFMA __attribute__((target("avx512ifma")))

enum { DIGIT_BITS = 52, MAX_DIGIT_VECTORS = (VS_MAX_LIMBS * 64 + 8 * DIGIT_BITS - 1) / (8 * DIGIT_BITS) };
#define DIGIT_MASK ((UINT64_C(1) << DIGIT_BITS) - 1)

typedef struct {
    _Alignas(64) uint64_t at[8 * MAX_DIGIT_VECTORS];
} digit_array;

static inline size_t digit_count(size_t n) { return (64 * n + DIGIT_BITS - 1) / DIGIT_BITS; }

/* Fills so many vectors. The shift is a multiple of 4 below 52, so that a digit lies in four 16-bit words. */
VS_INLINE void to_digits(digit_array *out, const uint64_t *limbs, size_t n, size_t shift, size_t vectors) {
    uint64_t padded[1 + 7 * MAX_DIGIT_VECTORS + 8];
    padded[0] = 0;
    memcpy(padded + 1, limbs, n * sizeof *limbs);
    memset(padded + 1 + n, 0, (7 * vectors + 8 - n) * sizeof *limbs);
    __m512i bits = _mm512_add_epi64(_mm512_set_epi64(364, 312, 260, 208, 156, 104, 52, 0),
                                    _mm512_set1_epi64((long long)(64 - shift)));
    __m512i first_word = _mm512_srli_epi64(bits, 4), offset = _mm512_and_si512(bits, _mm512_set1_epi64(15));
    __m512i words = _mm512_or_si512(first_word, _mm512_slli_epi64(first_word, 16));
    words = _mm512_add_epi16(_mm512_or_si512(words, _mm512_slli_epi64(words, 32)), _mm512_set1_epi64(0x3000200010000));
    for (size_t v = 0; v < vectors; v++) {
        __m512i spread = _mm512_permutexvar_epi16(words, _mm512_loadu_si512((const uint8_t *)padded + DIGIT_BITS * v));
        _mm512_store_si512(out->at + 8 * v,
                           _mm512_and_si512(_mm512_srlv_epi64(spread, offset), _mm512_set1_epi64(DIGIT_MASK)));
    }
}

/* The digits may hold carries. Returns what is left above the n limbs. */
static inline uint64_t from_digits(uint64_t *limbs, const digit_array *in, size_t n) {
    double_limb pending = 0;
    for (size_t i = 0, held = 0; i < digit_count(n); i++) {
        pending += (double_limb)in->at[i] * (UINT64_C(1) << held);
        if ((held += DIGIT_BITS) >= 64) {
            *limbs++ = (uint64_t)pending;
            pending >>= 64;
            held -= 64;
        }
    }
    return (uint64_t)pending;
}

/* The number of vectors is a constant wherever this is inlined, so that the sum stays in registers. */
VS_IFMA VS_INLINE uint64_t ifma_product_in(uint64_t *result, const uint64_t *x, const uint64_t *y, const digit_array *m,
                                           uint64_t inverse, size_t n, size_t vectors) {
    digit_array a, b;
    to_digits(&a, x, n, DIGIT_BITS * digit_count(n) - 64 * n, vectors);
    to_digits(&b, y, n, 0, vectors);
    __m512i zero = _mm512_setzero_si512(), sum[MAX_DIGIT_VECTORS + 1];
    _Pragma("GCC unroll 16") for (size_t v = 0; v <= vectors; v++) { sum[v] = zero; }
    /* The lowest digit is worked out apart, so that the next quotient need not wait for the vectors. */
    uint64_t lowest = 0;
    for (size_t i = 0; i < digit_count(n); i++) {
        uint64_t quotient = ((lowest + a.at[0] * b.at[i]) * inverse) & DIGIT_MASK;
        double_limb cleared = (double_limb)a.at[0] * b.at[i] + lowest + (double_limb)m->at[0] * quotient;
        lowest = (uint64_t)_mm_extract_epi64(_mm512_castsi512_si128(sum[0]), 1) + ((a.at[1] * b.at[i]) & DIGIT_MASK) +
                 ((m->at[1] * quotient) & DIGIT_MASK) + (uint64_t)(cleared >> DIGIT_BITS);
        __m512i factor = _mm512_set1_epi64((long long)b.at[i]), times = _mm512_set1_epi64((long long)quotient);
        _Pragma("GCC unroll 16") for (size_t v = 0; v < vectors; v++) {
            sum[v] = _mm512_madd52lo_epu64(sum[v], factor, _mm512_load_si512(a.at + 8 * v));
            sum[v] = _mm512_madd52lo_epu64(sum[v], times, _mm512_load_si512(m->at + 8 * v));
        }
        _Pragma("GCC unroll 16") for (size_t v = 0; v < vectors; v++) {
            __m512i high = _mm512_madd52hi_epu64(zero, factor, _mm512_load_si512(a.at + 8 * v));
            high = _mm512_madd52hi_epu64(high, times, _mm512_load_si512(m->at + 8 * v));
            sum[v] = _mm512_add_epi64(_mm512_alignr_epi64(sum[v + 1], sum[v], 1), high);
        }
    }
    _Pragma("GCC unroll 16") for (size_t v = 0; v < vectors; v++) { _mm512_store_si512(a.at + 8 * v, sum[v]); }
    a.at[0] = lowest;
    return from_digits(result, &a, n);
}

/* As column_product. The sizes are those of 1024, 2048, 3072, 4096 and 6144 bits. */
VS_IFMA static uint64_t ifma_product(uint64_t *result, const uint64_t *a, const uint64_t *b, const digit_array *modulus,
                                     uint64_t inverse, size_t n) {
    size_t count = digit_count(n);
    return count <= 24   ? ifma_product_in(result, a, b, modulus, inverse, n, 3)
           : count <= 40 ? ifma_product_in(result, a, b, modulus, inverse, n, 5)
           : count <= 64 ? ifma_product_in(result, a, b, modulus, inverse, n, 8)
           : count <= 80 ? ifma_product_in(result, a, b, modulus, inverse, n, 10)
                         : ifma_product_in(result, a, b, modulus, inverse, n, MAX_DIGIT_VECTORS);
}
