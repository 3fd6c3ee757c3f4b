/* As secret_flow.c, for SHA-256 and AES-256: messages, keys and blocks are secret, and their lengths are not. */
#include <stdio.h>
#include <valgrind/memcheck.h>

#include "batch/batch.h"

enum { COUNT = 3, LAST_END = 150 };

#define SECRET(array) (VALGRIND_MAKE_MEM_UNDEFINED(array, sizeof array), array)

static const int32_t ends[COUNT] = {3, 70, LAST_END};
static uint8_t messages[LAST_END], prefix[64], keys[32 * COUNT], blocks[16 * LAST_END];

int main(int count, char **arguments) {
    VALGRIND_MAKE_MEM_UNDEFINED(blocks, sizeof blocks);
    if (vs_supported_forms() >> VS_AVX2 & 1 && vs_has_aes()) {
        vs_batch_avx2.sha256(keys, SECRET(messages), ends, COUNT, SECRET(prefix));
        vs_batch_avx2.aes256(blocks, keys, ends, COUNT);
    }
    if (count > 1 && blocks[0] == 0) {
        puts(arguments[1]);
    }
    return 0;
}
