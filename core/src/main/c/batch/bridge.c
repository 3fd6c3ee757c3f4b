/* The JNI entry points of NativeBatch. */
#include "bridge.h"
#include "batch.h"

#define BATCH(name) JNICALL Java_org_veilsearch_core_internal_batch_NativeBatch_##name

/* The form that does the work of the one asked for. VS_PORTABLE leaves it to Java. */
JNIEXPORT jint BATCH(usableForm)(JNIEnv *env, jclass type, jint form) {
    (void)env, (void)type;
    return !vs_has_aes() ? VS_PORTABLE : form == VS_AVX512 && !vs_has_wide_aes() ? VS_AVX2 : form;
}

JNIEXPORT void BATCH(sha256)(JNIEnv *env, jclass type, jint form, jarray digests, jarray messages, jarray ends,
                             jint count, jarray prefix) {
    WITH_PINNED(VS_FORM_OF(vs_batch, form)->sha256(p.data[0], p.data[1], p.data[2], (size_t)count, p.data[3]), digests,
                messages, ends, prefix);
}

JNIEXPORT void BATCH(aes256)(JNIEnv *env, jclass type, jint form, jarray blocks, jarray keys, jarray ends, jint count) {
    WITH_PINNED(VS_FORM_OF(vs_batch, form)->aes256(p.data[0], p.data[1], p.data[2], (size_t)count), blocks, keys, ends);
}
