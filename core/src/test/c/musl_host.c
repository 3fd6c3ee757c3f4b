/*
 * Linked with musl, this loads a library as a JVM does and multiplies with each form, because Debian has no JVM for
 * musl. It prints the products, or why the library did not load.
 */
#include <dlfcn.h>
#include <jni.h>
#include <stdio.h>

typedef jint forms_call(JNIEnv *, jclass);
typedef void multiply_call(JNIEnv *, jclass, jint, void *, void *, void *, jint);

static void *pin(JNIEnv *env, jarray array, jboolean *is_copy) { return array; }
static void unpin(JNIEnv *env, jarray array, void *data, jint mode) {}

int main(int count, char **arguments) {
    void *library = dlopen(arguments[1], RTLD_LAZY);
    if (!library) {
        printf("refused: %s\n", dlerror());
        return 0;
    }
    forms_call *forms = dlsym(library, "Java_org_veilsearch_core_internal_loader_NativeLibrary_supportedForms");
    multiply_call *multiply = dlsym(library, "Java_org_veilsearch_core_internal_ring_NativeKernels_fftMultiply");
    struct JNINativeInterface_ calls = {.GetPrimitiveArrayCritical = pin, .ReleasePrimitiveArrayCritical = unpin};
    JNIEnv env = &calls;
    for (jint form = 0; forms(&env, NULL) >> form; form++) {
        if (forms(&env, NULL) >> form & 1) {
            double out[64] = {0}, a[64] = {[0] = 1, [32] = 2}, b[64] = {[0] = 3, [32] = 4};
            multiply(&env, NULL, form, out, a, b, 64);
            printf("(1+2i)(3+4i) = %g%+gi\n", out[0], out[32]);
        }
    }
    return 0;
}
