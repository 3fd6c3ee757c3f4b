/*
 * Batches on P-256. A scalar is 32 bytes and a seed 48, both big-endian, and a point is 65 bytes, uncompressed. No
 * branch and no address depends on a seed or a scalar. Callers check every length: nothing here does.
 */
#ifndef VS_CURVE_H
#define VS_CURVE_H

#include "kernels.h"

enum { VS_SEED_BYTES = 48, VS_SCALAR_BYTES = 32, VS_POINT_BYTES = 65 };

/* NativeP256.java holds the same numbers. */
enum { VS_REDUCE, VS_MULTIPLY, VS_DIVIDE, VS_FIXED_BASE, VS_VARIABLE_BASE, VS_CURVE_OPERATIONS };
enum { VS_NO_FAULT, VS_BAD_SCALAR, VS_BAD_POINT };

/* At least one item in each array. The scratch space starts on a cache line. */
typedef struct {
    uint8_t *out;
    const uint8_t *first, *second;
    size_t count;
    void *scratch;
} vs_curve_batch;

typedef struct {
    /* Works out the constants and the generator's table. It must have returned before any operation starts. */
    void (*prepare)(void *scratch);
    /* For VS_CURVE_OPERATIONS, it is the space that prepare needs. */
    size_t (*scratch_bytes)(int operation, size_t count);
    /* Each returns a fault, after which the output means nothing. */
    int (*run[VS_CURVE_OPERATIONS])(const vs_curve_batch *batch);
} vs_curve;

extern const vs_curve vs_curve_avx512, vs_curve_avx2, vs_curve_neon, vs_curve_portable;

#endif
