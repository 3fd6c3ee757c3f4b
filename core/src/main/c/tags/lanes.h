/*
 * The vector operations that only this family needs.
 *
 * u64_load_values reads five little-endian bytes for each lane, and leaves junk above them. It may read 64 bytes.
 * u64_mul_low multiplies the low 32 bits of each lane. u32_load_bytes reads little-endian words at any address.
 * heads_near tells whether any of U32_LANES heads of four bytes is within the distance of the wanted one.
 */

enum {
    SLOT_MAX_DISTANCE = 640,
    /* One difference of this size is too far already, so larger ones can count as this. */
    SLOT_TOO_FAR = 26
};

#if defined(VS_FORM_AVX512)

#define U64_LANES 8
typedef __m512i u64v;

static inline u64v u64_all(uint64_t x) { return _mm512_set1_epi64((long long)x); }
static inline u64v u64_load(const uint64_t *p) { return _mm512_loadu_si512(p); }
static inline void u64_store(uint64_t *p, u64v x) { _mm512_storeu_si512(p, x); }
static inline u64v u64_add(u64v x, u64v y) { return _mm512_add_epi64(x, y); }
static inline u64v u64_and(u64v x, u64v y) { return _mm512_and_si512(x, y); }
static inline u64v u64_or(u64v x, u64v y) { return _mm512_or_si512(x, y); }
static inline u64v u64_mul_low(u64v x, u64v y) { return _mm512_mul_epu32(x, y); }
#define u64_shift_right _mm512_srli_epi64

static inline u64v u64_load_values(const uint8_t *p) {
    u64v words = _mm512_set_epi32(9, 8, 8, 7, 7, 6, 6, 5, 4, 3, 3, 2, 2, 1, 1, 0);
    return _mm512_srlv_epi64(_mm512_permutexvar_epi32(words, _mm512_loadu_si512(p)),
                             _mm512_set_epi64(24, 16, 8, 0, 24, 16, 8, 0));
}

static inline u32v u32_load_bytes(const uint8_t *p) { return _mm512_loadu_si512(p); }

static inline int heads_near(const uint8_t *heads, uint32_t wanted) {
    __m512i sizes = _mm512_abs_epi8(_mm512_sub_epi8(u32_load_bytes(heads), u32_all(wanted)));
    sizes = _mm512_min_epu8(sizes, _mm512_set1_epi8(SLOT_TOO_FAR));
    __m512i distances = _mm512_madd_epi16(_mm512_maddubs_epi16(sizes, sizes), _mm512_set1_epi16(1));
    return _mm512_cmpgt_epi32_mask(u32_all(SLOT_MAX_DISTANCE + 1), distances) != 0;
}

#elif defined(VS_FORM_AVX2)

#define U64_LANES 4
typedef __m256i u64v;

static inline u64v u64_all(uint64_t x) { return _mm256_set1_epi64x((long long)x); }
static inline u64v u64_load(const uint64_t *p) { return load_bytes(p); }
static inline void u64_store(uint64_t *p, u64v x) { _mm256_storeu_si256((__m256i *)p, x); }
static inline u64v u64_add(u64v x, u64v y) { return _mm256_add_epi64(x, y); }
static inline u64v u64_and(u64v x, u64v y) { return _mm256_and_si256(x, y); }
static inline u64v u64_or(u64v x, u64v y) { return _mm256_or_si256(x, y); }
static inline u64v u64_mul_low(u64v x, u64v y) { return _mm256_mul_epu32(x, y); }
#define u64_shift_right _mm256_srli_epi64

static inline u64v u64_load_values(const uint8_t *p) {
    u64v words = _mm256_set_epi32(4, 3, 3, 2, 2, 1, 1, 0);
    return _mm256_srlv_epi64(_mm256_permutevar8x32_epi32(load_bytes(p), words), _mm256_set_epi64x(24, 16, 8, 0));
}

static inline u32v u32_load_bytes(const uint8_t *p) { return load_bytes(p); }

static inline int heads_near(const uint8_t *heads, uint32_t wanted) {
    __m256i sizes = _mm256_abs_epi8(_mm256_sub_epi8(load_bytes(heads), u32_all(wanted)));
    sizes = _mm256_min_epu8(sizes, _mm256_set1_epi8(SLOT_TOO_FAR));
    __m256i distances = _mm256_madd_epi16(_mm256_maddubs_epi16(sizes, sizes), _mm256_set1_epi16(1));
    return _mm256_movemask_epi8(_mm256_cmpgt_epi32(u32_all(SLOT_MAX_DISTANCE + 1), distances)) != 0;
}

#elif defined(VS_FORM_NEON)

#define U64_LANES 2
typedef uint64x2_t u64v;

static inline u64v u64_all(uint64_t x) { return vdupq_n_u64(x); }
static inline u64v u64_load(const uint64_t *p) { return vld1q_u64(p); }
static inline void u64_store(uint64_t *p, u64v x) { vst1q_u64(p, x); }
static inline u64v u64_add(u64v x, u64v y) { return vaddq_u64(x, y); }
static inline u64v u64_and(u64v x, u64v y) { return vandq_u64(x, y); }
static inline u64v u64_or(u64v x, u64v y) { return vorrq_u64(x, y); }
static inline u64v u64_mul_low(u64v x, u64v y) { return vmull_u32(vmovn_u64(x), vmovn_u64(y)); }
#define u64_shift_right vshrq_n_u64

static inline u64v u64_load_values(const uint8_t *p) {
    return vreinterpretq_u64_u8(vcombine_u8(vld1_u8(p), vld1_u8(p + 5)));
}

static inline u32v u32_load_bytes(const uint8_t *p) { return vreinterpretq_u32_u8(vld1q_u8(p)); }

static inline int heads_near(const uint8_t *heads, uint32_t wanted) {
    uint8x16_t differences = vsubq_u8(vld1q_u8(heads), vreinterpretq_u8_u32(u32_all(wanted)));
    uint8x16_t sizes = vreinterpretq_u8_s8(vabsq_s8(vreinterpretq_s8_u8(differences)));
    sizes = vminq_u8(sizes, vdupq_n_u8(SLOT_TOO_FAR));
    uint16x8_t pairs = vpaddq_u16(vmull_u8(vget_low_u8(sizes), vget_low_u8(sizes)), vmull_high_u8(sizes, sizes));
    return vminvq_u32(vpaddlq_u16(pairs)) <= SLOT_MAX_DISTANCE;
}

#else

#define U64_LANES 1
typedef uint64_t u64v;

static inline u64v u64_all(uint64_t x) { return x; }
static inline u64v u64_load(const uint64_t *p) { return *p; }
static inline void u64_store(uint64_t *p, u64v x) { *p = x; }
static inline u64v u64_add(u64v x, u64v y) { return x + y; }
static inline u64v u64_and(u64v x, u64v y) { return x & y; }
static inline u64v u64_or(u64v x, u64v y) { return x | y; }
static inline u64v u64_mul_low(u64v x, u64v y) { return (uint64_t)(uint32_t)x * (uint32_t)y; }
static inline u64v u64_shift_right(u64v x, int bits) { return x >> bits; }

static inline u32v u32_load_bytes(const uint8_t *p) {
    return (uint32_t)p[0] | (uint32_t)p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24;
}

static inline u64v u64_load_values(const uint8_t *p) { return u32_load_bytes(p) | (uint64_t)p[4] << 32; }

static inline int heads_near(const uint8_t *heads, uint32_t wanted) {
    int distance = 0;
    for (int j = 0; j < 4; j++) {
        int difference = (int)((heads[j] - (wanted >> 8 * j) + 128) & 255) - 128;
        distance += difference * difference;
    }
    return distance <= SLOT_MAX_DISTANCE;
}

#endif
