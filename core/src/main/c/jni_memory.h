/* All the memory that the kernels are given. Builds with AddressSanitizer replace this header with exact_copies.h. */
#ifndef VS_JNI_MEMORY_H
#define VS_JNI_MEMORY_H

#include <jni.h>
#include <stdlib.h>

/* Until the array is unpinned, the thread may make no other kind of JNI call. */
static inline void *array_pin(JNIEnv *env, jarray array) { return (*env)->GetPrimitiveArrayCritical(env, array, NULL); }

static inline void array_unpin(JNIEnv *env, jarray array, void *data, int written) {
    (*env)->ReleasePrimitiveArrayCritical(env, array, data, written ? 0 : JNI_ABORT);
}

static inline const void *buffer_address(JNIEnv *env, jobject buffer) {
    return (*env)->GetDirectBufferAddress(env, buffer);
}

#if defined(_WIN32)
#include <malloc.h>

static inline void *scratch_allocate(size_t alignment, size_t bytes) { return _aligned_malloc(bytes + 1, alignment); }
static inline void scratch_free(void *block) { _aligned_free(block); }
#else
/* The size must be a multiple of the alignment, and a size of zero may give no block. */
static inline void *scratch_allocate(size_t alignment, size_t bytes) {
    return aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
}

static inline void scratch_free(void *block) { free(block); }
#endif

#endif
