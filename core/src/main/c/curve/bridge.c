/* The JNI entry points of NativeP256. A batch takes milliseconds, so they work on copies and pin nothing. */
#include "bridge.h"
#include "curve.h"

#define CURVE(name) JNICALL Java_org_veilsearch_core_internal_curve_NativeP256_##name

/* The bytes of one item, for each operation. */
static const struct {
    jint out, first, second;
} ITEM_BYTES[VS_CURVE_OPERATIONS] = {
    [VS_REDUCE] = {VS_SCALAR_BYTES, VS_SEED_BYTES, 0},
    [VS_MULTIPLY] = {VS_SCALAR_BYTES, VS_SCALAR_BYTES, VS_SCALAR_BYTES},
    [VS_DIVIDE] = {VS_SCALAR_BYTES, VS_SCALAR_BYTES, VS_SCALAR_BYTES},
    [VS_FIXED_BASE] = {VS_POINT_BYTES, VS_SCALAR_BYTES, 0},
    [VS_VARIABLE_BASE] = {VS_POINT_BYTES, VS_POINT_BYTES, VS_SCALAR_BYTES},
};

/* The form that does the work of the one asked for. */
JNIEXPORT jint CURVE(usableForm)(JNIEnv *env, jclass type, jint form) {
    (void)env, (void)type;
    return form == VS_AVX512 && !vs_has_ifma() ? VS_AVX2 : form;
}

JNIEXPORT void CURVE(prepare)(JNIEnv *env, jclass type, jint form) {
    (void)type;
    const vs_curve *curve = VS_FORM_OF(vs_curve, form);
    void *scratch = allocate(env, curve->scratch_bytes(VS_CURVE_OPERATIONS, 0));
    if (scratch) {
        curve->prepare(scratch);
        scratch_free(scratch);
    }
}

/* Runs an operation on `count` items of the arrays, from the item `start` on. */
JNIEXPORT jint CURVE(run)(JNIEnv *env, jclass type, jint form, jint operation, jbyteArray out, jbyteArray first,
                          jbyteArray second, jint start, jint count) {
    (void)type;
    const vs_curve *curve = VS_FORM_OF(vs_curve, form);
    jint out_bytes = ITEM_BYTES[operation].out, first_bytes = ITEM_BYTES[operation].first;
    jint second_bytes = ITEM_BYTES[operation].second;
    size_t scratch_bytes = curve->scratch_bytes(operation, (size_t)count);
    jbyte *block = allocate(env, scratch_bytes + (size_t)(count * (first_bytes + second_bytes + out_bytes)));
    if (!block) {
        return VS_NO_FAULT;
    }
    jbyte *firsts = block + scratch_bytes, *seconds = firsts + count * first_bytes;
    jbyte *results = seconds + count * second_bytes;
    (*env)->GetByteArrayRegion(env, first, start * first_bytes, count * first_bytes, firsts);
    (*env)->GetByteArrayRegion(env, second, start * second_bytes, count * second_bytes, seconds);
    int fault = curve->run[operation](
        &(vs_curve_batch){(uint8_t *)results, (uint8_t *)firsts, (uint8_t *)seconds, (size_t)count, block});
    if (fault == VS_NO_FAULT) {
        (*env)->SetByteArrayRegion(env, out, start * out_bytes, count * out_bytes, results);
    }
    scratch_free(block);
    return fault;
}
