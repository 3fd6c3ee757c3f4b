/* As secret_flow.c, for the curve: seeds and scalars are secret, and points are not. */
#include <stdio.h>
#include <string.h>
#include <valgrind/memcheck.h>

#include "curve/curve.h"

/* Enough for the affine additions in every form that runs here, and too few for them. */
enum { MANY = 323, FEW = 5 };

static uint8_t seeds[MANY * VS_SEED_BYTES], scalars[MANY * VS_SCALAR_BYTES];
static uint8_t points[MANY * VS_POINT_BYTES], out[MANY * VS_POINT_BYTES];
static _Alignas(64) uint8_t scratch[1 << 21];

/* Whether a scalar is in range is told to the caller. A refusal would mean that the work was left out. */
static int fails(const vs_curve *form, int operation, vs_curve_batch batch) {
    int fault = form->run[operation](&batch);
    VALGRIND_MAKE_MEM_DEFINED(&fault, sizeof fault);
    return fault != VS_NO_FAULT;
}

static int run(const vs_curve *form) {
    form->prepare(scratch);
    memset(seeds, 0xa7, sizeof seeds);
    VALGRIND_MAKE_MEM_UNDEFINED(seeds, sizeof seeds);
    int failed = fails(form, VS_REDUCE, (vs_curve_batch){scalars, seeds, NULL, MANY, scratch});
    failed |= fails(form, VS_MULTIPLY, (vs_curve_batch){out, scalars, scalars, FEW, scratch});
    failed |= fails(form, VS_DIVIDE, (vs_curve_batch){out, scalars, scalars, FEW, scratch});
    failed |= fails(form, VS_FIXED_BASE, (vs_curve_batch){out, scalars, NULL, MANY, scratch});
    failed |= fails(form, VS_FIXED_BASE, (vs_curve_batch){points, scalars, NULL, FEW, scratch});
    VALGRIND_MAKE_MEM_DEFINED(points, sizeof points);
    return failed | fails(form, VS_VARIABLE_BASE, (vs_curve_batch){out, points, scalars, FEW, scratch});
}

int main(int count, char **arguments) {
    int failed = run(&vs_curve_portable);
    if (vs_supported_forms() >> VS_AVX2 & 1) {
        failed |= run(&vs_curve_avx2);
    }
    /* The report for this branch also shows that the secret has been followed all the way to the result. */
    if (count > 1 && out[1] == 0) {
        puts(arguments[1]);
    }
    return failed;
}
