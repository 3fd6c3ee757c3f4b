/*
 * The same on the processor's SHA instructions, which beat eight lanes but not sixteen. The state is two short vectors
 * for each message, in the order that the instructions take: ABEF and CDGH.
 */
#define WITH_SHA __attribute__((target("sha")))

/* One message alone would wait for each pair of rounds. */
enum { INTERLEAVED = 2 };

static void start_instructions(words *state) {
    const uint32_t *h = FIRST_STATE, arranged[8] = {h[5], h[4], h[1], h[0], h[7], h[6], h[3], h[2]};
    for (size_t i = 0; i < U32_LANES; i++) {
        memcpy((uint8_t *)state + i * DIGEST_BYTES, arranged, DIGEST_BYTES);
    }
}

WITH_SHA static void compress_instructions(words *state, uint8_t (*blocks)[BLOCK_BYTES]) {
    __m128i swap_words = _mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203);
    for (size_t first = 0; first < U32_LANES; first += INTERLEAVED) {
        __m128i(*halves)[2] = (__m128i(*)[2])state + first, abef[INTERLEAVED], cdgh[INTERLEAVED],
        recent[INTERLEAVED][4];
        VS_UNROLLED for (size_t m = 0; m < INTERLEAVED; m++) { abef[m] = halves[m][0], cdgh[m] = halves[m][1]; }
        _Pragma("GCC unroll 16") for (int t = 0; t < 16; t++) {
            VS_UNROLLED for (size_t m = 0; m < INTERLEAVED; m++) {
                __m128i *w = recent[m];
                if (t < 4) {
                    w[t] = _mm_shuffle_epi8(((const __m128i *)blocks[first + m])[t], swap_words);
                } else {
                    __m128i far = _mm_sha256msg1_epu32(w[t & 3], w[(t + 1) & 3]);
                    __m128i middle = _mm_alignr_epi8(w[(t + 3) & 3], w[(t + 2) & 3], 4);
                    w[t & 3] = _mm_sha256msg2_epu32(_mm_add_epi32(far, middle), w[(t + 3) & 3]);
                }
                __m128i sums = _mm_add_epi32(w[t & 3], _mm_loadu_si128((const __m128i *)ROUND_CONSTANTS + t));
                cdgh[m] = _mm_sha256rnds2_epu32(cdgh[m], abef[m], sums);
                abef[m] = _mm_sha256rnds2_epu32(abef[m], cdgh[m], _mm_shuffle_epi32(sums, 0x0e));
            }
        }
        VS_UNROLLED for (size_t m = 0; m < INTERLEAVED; m++) {
            halves[m][0] = _mm_add_epi32(halves[m][0], abef[m]);
            halves[m][1] = _mm_add_epi32(halves[m][1], cdgh[m]);
        }
    }
}

static void finish_instructions(uint8_t (*digests)[DIGEST_BYTES], const words *state) {
    __m128i reverse = _mm_set_epi64x(0x0001020304050607, 0x08090a0b0c0d0e0f);
    for (size_t i = 0; i < U32_LANES; i++) {
        const __m128i *halves = (const __m128i *)state + 2 * i;
        __m128i abef = _mm_shuffle_epi8(halves[0], reverse), cdgh = _mm_shuffle_epi8(halves[1], reverse);
        ((__m128i *)digests[i])[0] = _mm_unpacklo_epi64(abef, cdgh);
        ((__m128i *)digests[i])[1] = _mm_unpackhi_epi64(abef, cdgh);
    }
}
