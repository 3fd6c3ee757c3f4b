#include "kernels.h"

#if defined(VS_EMULATE_AVX512)

int vs_supported_forms(void) { return 1 << VS_AVX512 | 1 << VS_AVX2 | 1 << VS_PORTABLE; }
int vs_has_ifma(void) { return 0; }
int vs_has_sha(void) { return 0; }
int vs_has_aes(void) { return 1; }
int vs_has_wide_aes(void) { return 1; }
int vs_has_separate_adders(void) { return 0; }

#elif defined(VS_X86)

#include <cpuid.h>
#include <stdatomic.h>

/* The register files that the operating system saves on a context switch. */
enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xe6 };

static int has_all(unsigned flags, unsigned wanted) { return (flags & wanted) == wanted; }

int vs_supported_forms(void) {
    int forms = 1 << VS_PORTABLE;
    unsigned a, b, c, d, saved;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(c, bit_OSXSAVE | bit_AVX | bit_FMA)) {
        return forms;
    }
    __asm__("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || !has_all(b, bit_AVX2) || !has_all(saved, SAVES_YMM)) {
        return forms;
    }
    forms |= 1 << VS_AVX2;
    if (has_all(b, bit_AVX512F | bit_AVX512BW) && has_all(saved, SAVES_ZMM)) {
        forms |= 1 << VS_AVX512;
    }
    return forms;
}

/* Remembered, because a virtual machine takes many microseconds to answer. */
static unsigned extended_features(void) {
    static atomic_uint known;
    if (!known) {
        unsigned a, b, c, d;
        known = __get_cpuid_count(7, 0, &a, &b, &c, &d) ? b : 0;
    }
    return known;
}

int vs_has_ifma(void) { return has_all(extended_features(), bit_AVX512IFMA); }
int vs_has_sha(void) { return has_all(extended_features(), bit_SHA); }

int vs_has_aes(void) {
    unsigned a, b, c, d;
    return __get_cpuid(1, &a, &b, &c, &d) && has_all(c, bit_AES);
}

int vs_has_wide_aes(void) {
    unsigned a, b, c, d;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && has_all(c, bit_VAES);
}

/* AMD's processors from Zen 3 on, whose family is 0x19 or later. Intel's adders share the multipliers' ports. */
int vs_has_separate_adders(void) {
    unsigned a, b, c, d;
    return __get_cpuid(0, &a, &b, &c, &d) && b == signature_AMD_ebx && __get_cpuid(1, &a, &b, &c, &d) &&
           (a >> 8 & 0xf) + (a >> 20 & 0xff) >= 0x19;
}

#else

#if defined(VS_ARM)
/* Every AArch64 processor that runs Java has NEON. */
int vs_supported_forms(void) { return 1 << VS_NEON | 1 << VS_PORTABLE; }
#else
int vs_supported_forms(void) { return 1 << VS_PORTABLE; }
#endif
int vs_has_ifma(void) { return 0; }
int vs_has_sha(void) { return 0; }
int vs_has_aes(void) { return 0; }
int vs_has_wide_aes(void) { return 0; }
int vs_has_separate_adders(void) { return 0; }

#endif
