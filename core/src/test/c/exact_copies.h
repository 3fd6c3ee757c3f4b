/*
 * Stands in for jni_memory.h under AddressSanitizer, which cannot see where an array on the Java heap ends. Every
 * array and buffer reaches the kernels as a block of exactly its size.
 */
#define VS_JNI_MEMORY_H

#include <jni.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

static inline int is_a(JNIEnv *env, jobject object, const char *name) {
    jclass type = (*env)->FindClass(env, name);
    int found = (*env)->IsInstanceOf(env, object, type);
    (*env)->DeleteLocalRef(env, type);
    return found;
}

static inline size_t array_bytes(JNIEnv *env, jarray array) {
    size_t element = is_a(env, array, "[B") ? 1 : is_a(env, array, "[I") ? 4 : 8;
    return element * (size_t)(*env)->GetArrayLength(env, array);
}

static inline void *array_pin(JNIEnv *env, jarray array) {
    size_t bytes = array_bytes(env, array);
    void *copy = malloc(bytes), *original = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
    memcpy(copy, original, bytes);
    (*env)->ReleasePrimitiveArrayCritical(env, array, original, JNI_ABORT);
    return copy;
}

static inline void array_unpin(JNIEnv *env, jarray array, void *copy, int written) {
    if (written) {
        size_t bytes = array_bytes(env, array);
        void *original = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
        memcpy(original, copy, bytes);
        (*env)->ReleasePrimitiveArrayCritical(env, array, original, 0);
    }
    free(copy);
}

/* No call takes more than four buffers, so a copy is freed when the fourth after it is made. */
static inline const void *buffer_address(JNIEnv *env, jobject buffer) {
    static _Thread_local void *copies[4];
    static _Thread_local size_t made;
    size_t element = is_a(env, buffer, "java/nio/ByteBuffer") ? 1 : is_a(env, buffer, "java/nio/IntBuffer") ? 4 : 8;
    size_t bytes = element * (size_t)(*env)->GetDirectBufferCapacity(env, buffer);
    void **copy = &copies[made++ % 4];
    free(*copy);
    *copy = malloc(bytes);
    return memcpy(*copy, (*env)->GetDirectBufferAddress(env, buffer), bytes);
}

static inline void *scratch_allocate(size_t alignment, size_t bytes) { return memalign(alignment, bytes); }
static inline void scratch_free(void *block) { free(block); }
