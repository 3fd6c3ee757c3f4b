/* P-256, compiled once for each form. The arithmetic is written once, over the limbs and vectors of lanes.h. */
#include "form.h"
#include "curve.h"

#include "lanes.h"
#include "number.h"
#include "field.h"
#include "scalars.h"
#include "points.h"
#include "powers.h"

static void prepare(void *scratch) {
    prepare_modulus(&prime, PRIME);
    prepare_modulus(&order, ORDER);
    prepare_modulus(&odd_part, ODD_PART);
    prepare_comb(scratch);
}

static size_t scratch_bytes(int operation, size_t count) {
    switch (operation) {
    case VS_DIVIDE:
        return groups_of(count) * sizeof(fraction);
    case VS_FIXED_BASE:
        return powers_bytes(groups_of(count), 0);
    case VS_VARIABLE_BASE:
        return powers_bytes(groups_of(count), WINDOW_ENTRIES);
    case VS_CURVE_OPERATIONS:
        return COMB_GROUPS * (1 + COMB_ENTRIES) * sizeof(point);
    default:
        return 0;
    }
}

const vs_curve VS_FORM(vs_curve) = {
    .prepare = prepare,
    .scratch_bytes = scratch_bytes,
    .run = {reduce_seeds, multiply_scalars, divide_scalars, fixed_base, variable_base},
};
