/* What the JNI entry points of every family of kernels share. */
#ifndef VS_BRIDGE_H
#define VS_BRIDGE_H

#include <jni.h>

#include "jni_memory.h"
#include "kernels.h"

/* The address of a form's table, such as prefix_avx2, by its number. */
#if defined(VS_X86)
#define VS_FORM_OF(prefix, form)                                                                                       \
    ((form) == VS_AVX512 ? &prefix##_avx512 : (form) == VS_AVX2 ? &prefix##_avx2 : &prefix##_portable)
#elif defined(VS_ARM)
#define VS_FORM_OF(prefix, form) ((form) == VS_NEON ? &prefix##_neon : &prefix##_portable)
#else
#define VS_FORM_OF(prefix, form) ((void)(form), &prefix##_portable)
#endif

enum { MAX_ARRAYS = 4 };

/* The arrays of one call. The kernel writes only the first, and the unused ones are null. */
typedef struct {
    jarray arrays[MAX_ARRAYS];
    void *data[MAX_ARRAYS];
} pinned;

static inline void unpin(JNIEnv *env, pinned *p) {
    for (int i = MAX_ARRAYS - 1; i >= 0; i--) {
        if (p->data[i]) {
            array_unpin(env, p->arrays[i], p->data[i], i == 0);
        }
    }
}

/* On failure nothing stays pinned, and the JVM has an OutOfMemoryError pending. */
static inline int pin(JNIEnv *env, pinned *p) {
    for (int i = 0; i < MAX_ARRAYS && p->arrays[i]; i++) {
        p->data[i] = array_pin(env, p->arrays[i]);
        if (!p->data[i]) {
            unpin(env, p);
            return 0;
        }
    }
    return 1;
}

/* Runs one statement while the listed arrays are pinned as p.data[0], p.data[1] and so on. */
#define WITH_PINNED(statement, ...)                                                                                    \
    do {                                                                                                               \
        pinned p = {{__VA_ARGS__}, {NULL}};                                                                            \
        (void)type;                                                                                                    \
        if (pin(env, &p)) {                                                                                            \
            statement;                                                                                                 \
            unpin(env, &p);                                                                                            \
        }                                                                                                              \
    } while (0)

/* A block for scratch_free. Where there is none, this leaves an OutOfMemoryError pending. */
static inline void *allocate(JNIEnv *env, size_t bytes) {
    void *block = scratch_allocate(VS_ROW_ALIGNMENT, bytes);
    jclass error = block ? NULL : (*env)->FindClass(env, "java/lang/OutOfMemoryError");
    if (error) {
        (*env)->ThrowNew(env, error, "No native memory for a kernel's scratch space");
    }
    return block;
}

#endif
