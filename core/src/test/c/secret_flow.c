/*
 * Runs the kernels that see secrets on memory that Valgrind takes as undefined, so that it reports each branch and
 * address that depends on one. With an argument it branches on a secret itself, to show that the report comes.
 */
#include <stdio.h>
#include <valgrind/memcheck.h>

#include "kernels.h"

enum { N = 256, LIMBS = 32 };

#define SECRET(array) (VALGRIND_MAKE_MEM_UNDEFINED(array, sizeof array), array)

/* The tables' values steer nothing, so only the moduli are set. */
static const uint32_t table[6 + 4 * N] = {12289};
static const int64_t wide_table[2 + 2 * N] = {12289};
static const double roots[N];
static const uint64_t modulus[LIMBS + 1] = {1};
static const int32_t steps[] = {0, 0, 1, 1, 0, -1};

static uint32_t words[N];
static int64_t wide[N];
static double reals[N];
static uint64_t numbers[2 * LIMBS], constants[LIMBS];

static void run(const vs_kernels *form) {
    form->ntt_forward(SECRET(words), N, table);
    form->ntt_inverse(SECRET(words), N, table);
    form->ntt_multiply(SECRET(words), words, words, N, table);
    form->wide_forward(SECRET(wide), N, wide_table);
    form->wide_inverse(SECRET(wide), N, wide_table);
    form->wide_multiply(SECRET(wide), wide, wide, N, wide_table);
    form->fft_forward(SECRET(reals), N, roots);
    form->fft_inverse(SECRET(reals), N, roots);
    form->fft_multiply(SECRET(reals), reals, reals, N);
    form->montgomery_run(SECRET(numbers), SECRET(constants), steps, 2, modulus, LIMBS);
}

int main(int count, char **arguments) {
    run(&vs_portable);
    /* Valgrind has no AVX-512. */
    if (vs_supported_forms() >> VS_AVX2 & 1) {
        run(&vs_avx2);
    }
    if (count > 1 && words[0] == 0) {
        puts(arguments[1]);
    }
    return 0;
}
