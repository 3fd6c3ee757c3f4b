/* AES-256 on the processor's AES instructions, with the key schedules of several keys worked out side by side. */
#include <immintrin.h>

#define WITH_AES __attribute__((target("aes")))
#define EACH_ROUND(r) _Pragma("GCC unroll 13") for (int r = 1; r < ROUNDS; r++)

enum { ROUNDS = 14, KEYS_AT_ONCE = 4 };

typedef struct {
    __m128i round[ROUNDS + 1];
} schedule;

/* On four equal columns, the last round of AES is the S-box and nothing else. */
WITH_AES static void expand_keys(schedule *schedules, const uint8_t *keys, size_t count) {
    for (size_t k = 0; k < KEYS_AT_ONCE; k++) {
        memcpy(schedules[k].round, keys + 32 * (k < count ? k : 0), 32);
    }
    _Pragma("GCC unroll 13") for (int r = 2; r <= ROUNDS; r++) {
        __m128i last_word = _mm_set1_epi32(r % 2 ? 0x0f0e0d0c : 0x0c0f0e0d);
        __m128i round_constant = _mm_set1_epi32(r % 2 ? 0 : 1 << (r / 2 - 1));
        VS_UNROLLED for (size_t k = 0; k < KEYS_AT_ONCE; k++) {
            __m128i *round = schedules[k].round, sums = round[r - 2];
            sums ^= _mm_slli_si128(sums, 4);
            sums ^= _mm_slli_si128(sums, 8);
            round[r] = sums ^ _mm_aesenclast_si128(_mm_shuffle_epi8(round[r - 1], last_word), round_constant);
        }
    }
}

/* The blocks are independent, so the processor overlaps their rounds. */
WITH_AES static void encrypt_singly(uint8_t *blocks, size_t count, const schedule *key) {
    for (__m128i *block = (__m128i *)blocks; count--; block++) {
        __m128i x = _mm_loadu_si128(block) ^ key->round[0];
        EACH_ROUND(r) { x = _mm_aesenc_si128(x, key->round[r]); }
        _mm_storeu_si128(block, _mm_aesenclast_si128(x, key->round[ROUNDS]));
    }
}

#if defined(VS_FORM_AVX512) && !defined(VS_EMULATE_AVX512)
enum { WIDE_VECTORS = 8, WIDE_BLOCKS = 4 * WIDE_VECTORS };

/* Returns how many blocks it has encrypted. */
__attribute__((target("aes,vaes"))) static size_t encrypt_widely(uint8_t *blocks, size_t count, const schedule *key) {
    size_t done = 0;
    for (; done + WIDE_BLOCKS <= count; done += WIDE_BLOCKS) {
        uint8_t *at = blocks + 16 * done;
        __m512i x[WIDE_VECTORS];
        VS_UNROLLED for (int i = 0; i < WIDE_VECTORS; i++) {
            x[i] = _mm512_loadu_si512(at + 64 * i) ^ _mm512_broadcast_i32x4(key->round[0]);
        }
        EACH_ROUND(r) {
            VS_UNROLLED for (int i = 0; i < WIDE_VECTORS; i++) {
                x[i] = _mm512_aesenc_epi128(x[i], _mm512_broadcast_i32x4(key->round[r]));
            }
        }
        VS_UNROLLED for (int i = 0; i < WIDE_VECTORS; i++) {
            _mm512_storeu_si512(at + 64 * i,
                                _mm512_aesenclast_epi128(x[i], _mm512_broadcast_i32x4(key->round[ROUNDS])));
        }
    }
    return done;
}
#else
enum { WIDE_BLOCKS = 8 };

WITH_AES static size_t encrypt_widely(uint8_t *blocks, size_t count, const schedule *key) {
    size_t done = 0;
    for (; done + WIDE_BLOCKS <= count; done += WIDE_BLOCKS) {
        __m128i *at = (__m128i *)blocks + done, x[WIDE_BLOCKS];
        VS_UNROLLED for (int i = 0; i < WIDE_BLOCKS; i++) { x[i] = _mm_loadu_si128(at + i) ^ key->round[0]; }
        EACH_ROUND(r) {
            VS_UNROLLED for (int i = 0; i < WIDE_BLOCKS; i++) { x[i] = _mm_aesenc_si128(x[i], key->round[r]); }
        }
        VS_UNROLLED for (int i = 0; i < WIDE_BLOCKS; i++) {
            _mm_storeu_si128(at + i, _mm_aesenclast_si128(x[i], key->round[ROUNDS]));
        }
    }
    return done;
}
#endif

static void aes256(uint8_t *blocks, const uint8_t *keys, const int32_t *ends, size_t count) {
    schedule schedules[KEYS_AT_ONCE];
    for (size_t k = 0, start = 0; k < count; start = (size_t)ends[k++]) {
        if (k % KEYS_AT_ONCE == 0) {
            expand_keys(schedules, keys + 32 * k, count - k);
        }
        const schedule *key = schedules + k % KEYS_AT_ONCE;
        start += encrypt_widely(blocks + 16 * start, (size_t)ends[k] - start, key);
        encrypt_singly(blocks + 16 * start, (size_t)ends[k] - start, key);
    }
}
