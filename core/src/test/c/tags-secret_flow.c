/* As secret_flow.c, for the kernel that makes a tag's slots. The scan sees no sender's secret, and leaves early. */
#include <stdio.h>
#include <valgrind/memcheck.h>

#include "kernels.h"
#include "tags/tags.h"

#define SECRET(array) (VALGRIND_MAKE_MEM_UNDEFINED(array, sizeof array), array)

static uint64_t sums[17], factors[TAG_DEGREE];
static uint8_t stream[5 * TAG_DEGREE + 64];

int main(int count, char **arguments) {
    vs_tags_portable.point_fold(sums, 16, SECRET(stream), SECRET(factors));
    if (vs_supported_forms() >> VS_AVX2 & 1) {
        vs_tags_avx2.point_fold(sums, 16, SECRET(stream), SECRET(factors));
    }
    if (count > 1 && sums[0] == 0) {
        puts(arguments[1]);
    }
    return 0;
}
