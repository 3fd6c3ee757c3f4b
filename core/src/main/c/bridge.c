/* The JNI entry points. The Java side has checked every length, and nothing here calls back while arrays are pinned. */
#include <string.h>

#include "bridge.h"

#define LIBRARY(name) JNICALL Java_org_veilsearch_core_internal_loader_NativeLibrary_##name
#define KERNEL(name) JNICALL Java_org_veilsearch_core_internal_ring_NativeKernels_##name

static const vs_kernels *form_of(jint form) { return VS_FORM_OF(vs, form); }

static const vs_kernels *kernels(jint form, jint degree) {
    return form_of(degree < VS_MIN_VECTOR_DEGREE ? VS_PORTABLE : form);
}

#define TRANSFORM(java_name, name)                                                                                     \
    JNIEXPORT void KERNEL(java_name)(JNIEnv * env, jclass type, jint form, jarray a, jint n, jarray table) {           \
        WITH_PINNED(kernels(form, n)->name(p.data[0], (size_t)n, p.data[1]), a, table);                                \
    }

#define PRODUCT(java_name, name)                                                                                       \
    JNIEXPORT void KERNEL(java_name)(JNIEnv * env, jclass type, jint form, jarray out, jarray a, jarray b, jint n,     \
                                     jarray table) {                                                                   \
        WITH_PINNED(kernels(form, n)->name(p.data[0], p.data[1], p.data[2], (size_t)n, p.data[3]), out, a, b, table);  \
    }

TRANSFORM(nttForward, ntt_forward)
TRANSFORM(nttInverse, ntt_inverse)
PRODUCT(nttMultiply, ntt_multiply)
TRANSFORM(wideForward, wide_forward)
TRANSFORM(wideInverse, wide_inverse)
PRODUCT(wideMultiply, wide_multiply)
TRANSFORM(fftForward, fft_forward)
TRANSFORM(fftInverse, fft_inverse)

JNIEXPORT void KERNEL(fftMultiply)(JNIEnv *env, jclass type, jint form, jarray out, jarray a, jarray b, jint n) {
    WITH_PINNED(kernels(form, n)->fft_multiply(p.data[0], p.data[1], p.data[2], (size_t)n), out, a, b);
}

JNIEXPORT void KERNEL(gadgetProduct)(JNIEnv *env, jclass type, jint form, jarray sums, jarray words, jarray rows,
                                     jint count, jarray table, jint n) {
    WITH_PINNED(kernels(form, n)->gadget_product(p.data[0], p.data[1], (size_t)count, p.data[2], (size_t)n, p.data[3]),
                sums, words, rows, table);
}

JNIEXPORT void KERNEL(montgomeryRun)(JNIEnv *env, jclass type, jint form, jarray work, jarray constants, jarray steps,
                                     jint count, jarray modulus, jint n) {
    WITH_PINNED(form_of(form)->montgomery_run(p.data[0], p.data[1], p.data[2], (size_t)count, p.data[3], (size_t)n),
                work, constants, steps, modulus);
}

JNIEXPORT void KERNEL(windowScan)(JNIEnv *env, jclass type, jint form, jobject rows, jint row_count, jint n,
                                  jobject probes, jint probe_count, jint digits, jarray matches) {
    vs_scan scan = {
        .rows = buffer_address(env, rows),
        .row_count = (size_t)row_count,
        .degree = (size_t)n,
        .probes = buffer_address(env, probes),
        .probe_count = (size_t)probe_count,
        .digits = (size_t)digits,
    };
    WITH_PINNED(kernels(form, n)->window_scan(&scan, p.data[0]), matches);
}

/*
 * The calls below take milliseconds, too long to keep the collector waiting. They pin nothing, and work on copies in
 * one block of memory.
 */

/* Rotates the polynomials by the exponents or, without exponents, multiplies the one polynomial by the first key. */
JNIEXPORT void KERNEL(ngsApply)(JNIEnv *env, jclass type, jint form, jintArray polynomials, jintArray exponents,
                                jint count, jobject values, jobject ladders, jobject roots, jint steps, jint keys,
                                jint modulus) {
    (void)type;
    vs_ngs_table table = {
        .values = buffer_address(env, values),
        .ladders = buffer_address(env, ladders),
        .roots = buffer_address(env, roots),
        .steps = (size_t)steps,
        .keys = (size_t)keys,
        .modulus = modulus,
    };
    vs_ngs_work *work = allocate(env, sizeof *work + (size_t)count * (VS_NGS_DEGREE + table.steps) * sizeof(jint));
    if (!work) {
        return;
    }
    /* On Windows jint is long, and so not the same type as int32_t. */
    int32_t *coefficients = (int32_t *)(work + 1), *turns = coefficients + count * VS_NGS_DEGREE;
    (*env)->GetIntArrayRegion(env, polynomials, 0, count * VS_NGS_DEGREE, (jint *)coefficients);
    if (exponents) {
        (*env)->GetIntArrayRegion(env, exponents, 0, count * steps, (jint *)turns);
        form_of(form)->ngs_rotate(coefficients, turns, (size_t)count, &table, work);
    } else {
        form_of(form)->ngs_product(coefficients, &table, work);
    }
    (*env)->SetIntArrayRegion(env, polynomials, 0, count * VS_NGS_DEGREE, (jint *)coefficients);
    scratch_free(work);
}

JNIEXPORT void KERNEL(rotateBlocks)(JNIEnv *env, jclass type, jint form, jintArray polynomials, jintArray exponents,
                                    jint count, jobject values, jobject rungs, jobject roots, jobject powers,
                                    jint steps, jint modulus, jboolean adders) {
    (void)type;
    vs_step_table table = {
        .values = buffer_address(env, values),
        .rungs = buffer_address(env, rungs),
        .roots = buffer_address(env, roots),
        .powers = buffer_address(env, powers),
        .steps = (size_t)steps,
        .modulus = modulus,
        .adders = adders,
    };
    jint coefficient_count = count * VS_NGS_DEGREE, turn_count = count * steps * VS_STEP_KEYS;
    vs_step_work *work = allocate(env, sizeof *work + (size_t)(coefficient_count + turn_count) * sizeof(jint));
    if (!work) {
        return;
    }
    int32_t *coefficients = (int32_t *)(work + 1), *turns = coefficients + coefficient_count;
    (*env)->GetIntArrayRegion(env, polynomials, 0, coefficient_count, (jint *)coefficients);
    (*env)->GetIntArrayRegion(env, exponents, 0, turn_count, (jint *)turns);
    form_of(form)->ngs_rotate_blocks(coefficients, turns, (size_t)count, &table, work);
    (*env)->SetIntArrayRegion(env, polynomials, 0, coefficient_count, (jint *)coefficients);
    scratch_free(work);
}

JNIEXPORT void KERNEL(rowSum)(JNIEnv *env, jclass type, jint form, jbyteArray sums, jbyteArray factors, jint count,
                              jobject words, jint height, jint width, jint word_bytes) {
    (void)type;
    vs_rows table = {buffer_address(env, words), (size_t)height, (size_t)width, (size_t)word_bytes};
    jint sum_bytes = count * width * word_bytes;
    jbyte *block = allocate(env, (size_t)sum_bytes + (size_t)count * table.height);
    if (!block) {
        return;
    }
    memset(block, 0, (size_t)sum_bytes);
    (*env)->GetByteArrayRegion(env, factors, 0, count * height, block + sum_bytes);
    form_of(form)->row_sum(block, block + sum_bytes, (size_t)count, &table);
    (*env)->SetByteArrayRegion(env, sums, 0, sum_bytes, block);
    scratch_free(block);
}

JNIEXPORT jint LIBRARY(abiVersion)(JNIEnv *env, jclass type) {
    (void)env, (void)type;
    return VS_ABI_VERSION;
}

JNIEXPORT jint LIBRARY(supportedForms)(JNIEnv *env, jclass type) {
    (void)env, (void)type;
    return vs_supported_forms();
}

JNIEXPORT jboolean LIBRARY(separateAdders)(JNIEnv *env, jclass type) {
    (void)env, (void)type;
    return vs_has_separate_adders() != 0;
}
