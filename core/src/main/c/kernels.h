/* The kernels of one form. Callers check every length: nothing here does. */
#ifndef VS_KERNELS_H
#define VS_KERNELS_H

#include <stddef.h>
#include <stdint.h>

/* Raised whenever a JNI signature or a table layout changes. NativeLibrary.java holds the same number. */
#define VS_ABI_VERSION 2

/* NativeLibrary.java lists the forms in the same order. */
enum { VS_AVX512, VS_AVX2, VS_PORTABLE };

/* The vector forms need two full vectors of the narrowest element. */
#define VS_MIN_VECTOR_DEGREE 32

/* What the kernels keep on the stack. WideNttRing.java and MontgomeryRing.java hold the same numbers. */
#define VS_MAX_GADGET_DEGREE 2048
#define VS_MAX_LIMBS 96

/* The rows and probes of a window scan; WindowScan.java describes their layout. */
typedef struct {
    const uint8_t *rows;
    size_t row_count;
    size_t degree;
    const int16_t *probes;
    size_t probe_count;
    size_t digits;
} vs_scan;

typedef struct {
    void (*ntt_forward)(uint32_t *a, size_t n, const uint32_t *table);
    void (*ntt_inverse)(uint32_t *a, size_t n, const uint32_t *table);
    void (*ntt_multiply)(uint32_t *out, const uint32_t *a, const uint32_t *b, size_t n, const uint32_t *table);
    void (*wide_forward)(int64_t *a, size_t n, const int64_t *table);
    void (*wide_inverse)(int64_t *a, size_t n, const int64_t *table);
    void (*wide_multiply)(int64_t *out, const int64_t *a, const int64_t *b, size_t n, const int64_t *table);
    void (*gadget_product)(int64_t *sums, const uint32_t *words, size_t count, const int64_t *rows, size_t n,
                           const int64_t *table);
    void (*montgomery_run)(uint64_t *work, const uint64_t *constants, const int32_t *steps, size_t count,
                           const uint64_t *modulus, size_t n);
    void (*fft_forward)(double *a, size_t n, const double *roots);
    void (*fft_inverse)(double *a, size_t n, const double *roots);
    void (*fft_multiply)(double *out, const double *a, const double *b, size_t n);
    /* Sets matches[probe * row_count + row] to 0 or 1. */
    void (*window_scan)(const vs_scan *scan, uint8_t *matches);
} vs_kernels;

extern const vs_kernels vs_avx512, vs_avx2, vs_portable;

/* Bit f is set if this CPU and its operating system can run form f. */
int vs_supported_forms(void);

#endif
