/* The kernels of one form. Callers check every length: nothing here does. */
#ifndef VS_KERNELS_H
#define VS_KERNELS_H

#include <float.h>
#include <stddef.h>
#include <stdint.h>

/* The kernels round by adding a large number and taking it off again. Either setting would give wrong results. */
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || FLT_EVAL_METHOD == 2
#error "The kernels need strict double precision: build without -ffast-math, and on 32-bit x86 with -msse2 -mfpmath=sse"
#endif

/* Raised whenever a JNI signature or a table layout changes. NativeLibrary.java holds the same number. */
#define VS_ABI_VERSION 6

/* NativeLibrary.java lists the forms in the same order. */
enum { VS_AVX512, VS_AVX2, VS_PORTABLE, VS_NEON };

/* The vector forms need two full vectors of the narrowest element. */
#define VS_MIN_VECTOR_DEGREE 32

/* What the kernels keep on the stack. WideNttRing.java and MontgomeryRing.java hold the same numbers. */
#define VS_MAX_GADGET_DEGREE 2048
#define VS_MAX_LIMBS 96

/* For code that must unroll, and for prefetches: GCC may drop the call of a function that does nothing else. */
#if defined(__GNUC__)
#define VS_INLINE static inline __attribute__((always_inline))
#define VS_UNROLLED _Pragma("GCC unroll 8")
#define VS_UNROLLED_16 _Pragma("GCC unroll 16")
#else
#define VS_INLINE static inline
#define VS_UNROLLED
#define VS_UNROLLED_16
#endif

/* The rows and probes of a window scan; WindowScan.java describes their layout. */
typedef struct {
    const uint8_t *rows;
    size_t row_count;
    size_t degree;
    const int16_t *probes;
    size_t probe_count;
    size_t digits;
} vs_scan;

/* NgsKeyTable.java holds the same numbers, and describes the table. */
#define VS_NGS_DEGREE 1024
#define VS_NGS_MAX_BATCH 8
#define VS_NGS_KEY_SCALE 32
#define VS_NGS_LOOKAHEAD 2048

typedef struct {
    const int32_t *values;
    const int32_t *ladders;
    const double *roots;
    size_t steps;
    size_t keys;
    double modulus;
} vs_ngs_table;

/* Scratch space, too large for a Java thread's stack. Polynomials that are rotated have room for one more vector. */
typedef struct {
    _Alignas(64) double rest[VS_NGS_DEGREE + 8];
    double points[VS_NGS_DEGREE];
    double sums[2][VS_NGS_DEGREE];
    double accumulators[VS_NGS_MAX_BATCH][VS_NGS_DEGREE + 8];
} vs_ngs_work;

/* NgsBlockTable.java holds the same numbers, and describes the table. A step is one block of the secret. */
#define VS_STEP_KEYS 3
#define VS_STEP_DIGITS 4
#define VS_STEP_KEY_SCALE 2
#define VS_STEP_VALUES (VS_STEP_KEYS * VS_STEP_DIGITS * VS_NGS_DEGREE)

typedef struct {
    const int32_t *values;
    const int32_t *rungs;
    const double *roots;
    const double *powers;
    size_t steps;
    double modulus;
    int adders;
} vs_step_table;

/* An eighth of the points of every digit, and two cache lines that keep the eighths out of each other's cache sets. */
#define VS_STEP_STRIDE (VS_STEP_DIGITS * VS_NGS_DEGREE / 8 + 16)

typedef struct {
    _Alignas(64) double points[8 * VS_STEP_STRIDE];
    double values[VS_STEP_DIGITS * VS_NGS_DEGREE / 8];
    double sum[VS_NGS_DEGREE / 8];
    double rest[VS_NGS_DEGREE / 8];
    double accumulators[VS_NGS_MAX_BATCH][VS_NGS_DEGREE];
    double rungs[VS_STEP_DIGITS];
    double reciprocals[VS_STEP_DIGITS];
} vs_step_work;

/* Each row is a whole number of these bytes. RowTable.java holds the same number. */
#define VS_ROW_ALIGNMENT 64

typedef struct {
    const void *words;
    size_t height;
    size_t width;
    size_t word_bytes;
} vs_rows;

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
    void (*ngs_product)(int32_t *polynomial, const vs_ngs_table *table, vs_ngs_work *work);
    void (*ngs_rotate)(int32_t *polynomials, const int32_t *exponents, size_t count, const vs_ngs_table *table,
                       vs_ngs_work *work);
    void (*ngs_rotate_blocks)(int32_t *polynomials, const int32_t *exponents, size_t count, const vs_step_table *table,
                              vs_step_work *work);
    /* Adds to each of `count` sums every row times that sum's factor for it. Words wrap around. */
    void (*row_sum)(void *sums, const int8_t *factors, size_t count, const vs_rows *table);
} vs_kernels;

extern const vs_kernels vs_avx512, vs_avx2, vs_neon, vs_portable;

/* Bit f is set if this CPU and its operating system can run form f. */
int vs_supported_forms(void);

/* For the AVX-512 form alone: whether the CPU also has its 52-bit products. */
int vs_has_ifma(void);

/* Whether the CPU has instructions for SHA-256 and for AES, and whether those for AES work on whole vectors. */
int vs_has_sha(void);
int vs_has_aes(void);
int vs_has_wide_aes(void);

/* Whether the CPU adds floating-point vectors beside its multipliers, and not in them. It only chooses a speed. */
int vs_has_separate_adders(void);

#endif
