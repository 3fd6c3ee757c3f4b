/*
 * SHA-256 of many short messages, and AES-256 under many keys. Only the vector forms have them: without vectors, the
 * JDK's are as fast. Callers check every length: nothing here does.
 */
#ifndef VS_BATCH_H
#define VS_BATCH_H

#include "kernels.h"

typedef struct {
    /* Message i ends at the byte ends[i], where the next starts. A prefix, if any, is 64 bytes before each. */
    void (*sha256)(uint8_t *digests, const uint8_t *messages, const int32_t *ends, size_t count, const uint8_t *prefix);
    /* Key i encrypts each block up to the block ends[i] apart, in place. */
    void (*aes256)(uint8_t *blocks, const uint8_t *keys, const int32_t *ends, size_t count);
} vs_batch;

extern const vs_batch vs_batch_avx512, vs_batch_avx2, vs_batch_neon, vs_batch_portable;

#endif
