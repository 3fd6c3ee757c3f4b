/* SHA-256 (FIPS 180-4), of as many messages at once as a vector has lanes. */
#include <string.h>

typedef uint32_t words __attribute__((vector_size(4 * U32_LANES)));

enum { BLOCK_BYTES = 64, DIGEST_BYTES = 32, LENGTH_BYTES = 8 };

/* The fractions of the first primes' square roots, and of their cube roots. */
static const uint32_t FIRST_STATE[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                        0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
static const uint32_t ROUND_CONSTANTS[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

#include "sha256_lanes.h"
#if defined(VS_FORM_AVX2)
#include "sha256_instructions.h"
#endif

typedef struct {
    void (*start)(words *state);
    void (*compress)(words *state, uint8_t (*blocks)[BLOCK_BYTES]);
    void (*finish)(uint8_t (*digests)[DIGEST_BYTES], const words *state);
} compression;

static compression fastest_compression(void) {
#if defined(VS_FORM_AVX2)
    if (vs_has_sha()) {
        return (compression){start_instructions, compress_instructions, finish_instructions};
    }
#endif
    return (compression){start_lanes, compress_lanes, finish_lanes};
}

static size_t blocks_of(size_t length) { return (length + LENGTH_BYTES) / BLOCK_BYTES + 1; }

/* One block of a padded message, of which `room` bytes may be read. */
VS_INLINE void pad_block(uint8_t *block, const uint8_t *message, size_t length, size_t room, size_t index,
                         size_t before) {
    static const uint8_t KEEP[2 * BLOCK_BYTES] = {
        255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255,
        255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255,
        255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255};
    size_t start = index * BLOCK_BYTES, left = length > start ? length - start : 0;
    size_t taken = left < BLOCK_BYTES ? left : BLOCK_BYTES;
    if (start + BLOCK_BYTES <= room) {
        /* Whole vectors and a mask are quicker than a copy of the right length. */
        for (size_t i = 0; i < BLOCK_BYTES; i += sizeof(words)) {
            words kept = (words)u32_load((const uint32_t *)(message + start + i)) &
                         (words)u32_load((const uint32_t *)(KEEP + BLOCK_BYTES - taken + i));
            memcpy(block + i, &kept, sizeof kept);
        }
    } else {
        memset(block, 0, BLOCK_BYTES);
        memcpy(block, message + (taken ? start : 0), taken);
    }
    if (length >= start && taken < BLOCK_BYTES) {
        block[taken] = 0x80;
    }
    if (index + 1 == blocks_of(length)) {
        uint64_t bits = __builtin_bswap64(8 * (uint64_t)(before + length));
        memcpy(block + BLOCK_BYTES - LENGTH_BYTES, &bits, LENGTH_BYTES);
    }
}

static void sha256(uint8_t *digests, const uint8_t *messages, const int32_t *ends, size_t count,
                   const uint8_t *prefix) {
    _Alignas(64) uint8_t blocks[U32_LANES][BLOCK_BYTES] = {{0}}, done[U32_LANES][DIGEST_BYTES];
    words first_state[8], state[8];
    compression with = fastest_compression();
    with.start(first_state);
    if (prefix) {
        for (size_t i = 0; i < U32_LANES; i++) {
            memcpy(blocks[i], prefix, BLOCK_BYTES);
        }
        with.compress(first_state, blocks);
    }
    for (size_t first = 0; first < count; first += U32_LANES) {
        size_t used = count - first < U32_LANES ? count - first : U32_LANES, lengths[U32_LANES];
        memcpy(state, first_state, sizeof state);
        for (size_t index = 0, unfinished = used; unfinished; index++) {
            for (size_t i = 0; i < used; i++) {
                size_t start = first + i ? (size_t)ends[first + i - 1] : 0;
                lengths[i] = (size_t)ends[first + i] - start;
                pad_block(blocks[i], messages + start, lengths[i], (size_t)ends[count - 1] - start, index,
                          prefix ? BLOCK_BYTES : 0);
            }
            with.compress(state, blocks);
            with.finish(done, state);
            for (size_t i = 0; i < used; i++) {
                if (index + 1 == blocks_of(lengths[i])) {
                    memcpy(digests + (first + i) * DIGEST_BYTES, done[i], DIGEST_BYTES);
                    unfinished--;
                }
            }
        }
    }
}
