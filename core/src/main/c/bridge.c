/* The JNI entry points. The Java side has checked every length, and nothing here calls back while arrays are pinned. */
#include <jni.h>

#include "kernels.h"

#define LIBRARY(name) JNICALL Java_org_veilsearch_core_internal_loader_NativeLibrary_##name
#define KERNEL(name) JNICALL Java_org_veilsearch_core_internal_ring_NativeKernels_##name

enum { MAX_ARRAYS = 4 };

/* The arrays of one call. The kernel writes only the first, and the unused ones are null. */
typedef struct {
    jarray arrays[MAX_ARRAYS];
    void *data[MAX_ARRAYS];
} pinned;

static void unpin(JNIEnv *env, pinned *p) {
    for (int i = MAX_ARRAYS - 1; i >= 0; i--) {
        if (p->data[i]) {
            (*env)->ReleasePrimitiveArrayCritical(env, p->arrays[i], p->data[i], i == 0 ? 0 : JNI_ABORT);
        }
    }
}

/* On failure nothing stays pinned, and the JVM has an OutOfMemoryError pending. */
static int pin(JNIEnv *env, pinned *p) {
    for (int i = 0; i < MAX_ARRAYS && p->arrays[i]; i++) {
        p->data[i] = (*env)->GetPrimitiveArrayCritical(env, p->arrays[i], NULL);
        if (!p->data[i]) {
            unpin(env, p);
            return 0;
        }
    }
    return 1;
}

static const vs_kernels *kernels(jint form, jint degree) {
#if defined(VS_X86)
    if (degree >= VS_MIN_VECTOR_DEGREE && form != VS_PORTABLE) {
        return form == VS_AVX512 ? &vs_avx512 : &vs_avx2;
    }
#endif
    (void)form, (void)degree;
    return &vs_portable;
}

/* Runs one statement while the listed arrays are pinned as p.data[0], p.data[1] and so on. */
#define WITH_PINNED(statement, ...)                                                                                    \
    pinned p = {{__VA_ARGS__}, {NULL}};                                                                                \
    (void)type;                                                                                                        \
    if (pin(env, &p)) {                                                                                                \
        statement;                                                                                                     \
        unpin(env, &p);                                                                                                \
    }

#define TRANSFORM(java_name, name)                                                                                     \
    JNIEXPORT void KERNEL(java_name)(JNIEnv * env, jclass type, jint form, jarray a, jint n, jarray table) {           \
        WITH_PINNED(kernels(form, n)->name(p.data[0], (size_t)n, p.data[1]), a, table)                                 \
    }

#define PRODUCT(java_name, name)                                                                                       \
    JNIEXPORT void KERNEL(java_name)(JNIEnv * env, jclass type, jint form, jarray out, jarray a, jarray b, jint n,     \
                                     jarray table) {                                                                   \
        WITH_PINNED(kernels(form, n)->name(p.data[0], p.data[1], p.data[2], (size_t)n, p.data[3]), out, a, b, table)   \
    }

TRANSFORM(nttForward, ntt_forward)
TRANSFORM(nttInverse, ntt_inverse)
PRODUCT(nttMultiply, ntt_multiply)
TRANSFORM(wideForward, wide_forward)
TRANSFORM(wideInverse, wide_inverse)
PRODUCT(wideMultiply, wide_multiply)
TRANSFORM(fftForward, fft_forward)
TRANSFORM(fftInverse, fft_inverse)

JNIEXPORT void KERNEL(fftMultiply)(JNIEnv *env, jclass type, jint form, jarray out, jarray a, jarray b, jint n){
    WITH_PINNED(kernels(form, n)->fft_multiply(p.data[0], p.data[1], p.data[2], (size_t)n), out, a, b)}

/* A kernel that writes the first array, and goes through `count` items of the second or third. */
#define BATCH(java_name, call)                                                                                         \
    JNIEXPORT void KERNEL(java_name)(JNIEnv * env, jclass type, jint form, jarray out, jarray a, jarray b, jint count, \
                                     jarray table, jint n) {                                                           \
        WITH_PINNED(call, out, a, b, table)                                                                            \
    }

BATCH(gadgetProduct,
      kernels(form, n)->gadget_product(p.data[0], p.data[1], (size_t)count, p.data[2], (size_t)n, p.data[3]))
    BATCH(montgomeryRun, kernels(form, VS_MIN_VECTOR_DEGREE)
                             ->montgomery_run(p.data[0], p.data[1], p.data[2], (size_t)count, p.data[3], (size_t)n))

        JNIEXPORT void KERNEL(windowScan)(JNIEnv *env, jclass type, jint form, jobject rows, jint row_count, jint n,
                                          jobject probes, jint probe_count, jint digits, jarray matches) {
    vs_scan scan = {
        .rows = (*env)->GetDirectBufferAddress(env, rows),
        .row_count = (size_t)row_count,
        .degree = (size_t)n,
        .probes = (*env)->GetDirectBufferAddress(env, probes),
        .probe_count = (size_t)probe_count,
        .digits = (size_t)digits,
    };
    WITH_PINNED(kernels(form, n)->window_scan(&scan, p.data[0]), matches)
}

JNIEXPORT jint LIBRARY(abiVersion)(JNIEnv *env, jclass type) {
    (void)env, (void)type;
    return VS_ABI_VERSION;
}

JNIEXPORT jint LIBRARY(supportedForms)(JNIEnv *env, jclass type) {
    (void)env, (void)type;
    return vs_supported_forms();
}
