/*
 * What differs between the forms. Each lane of a vector holds a limb of another number, and C's operators work on all
 * lanes at once.
 *
 * add_product adds the product of two limbs to a column of a long product, and with SPLIT_PRODUCTS puts its
 * high half in the next column, and reads no more than LIMB_BITS of either factor.
 * opaque hides a mask's origin from the compiler, which could otherwise turn a selection back into a branch.
 * A comb_row holds the generator's multiples for one window. comb_select reads all of them, and keeps each lane's own.
 */
#include <string.h>

/* The 64-bit words of a number, and of an affine point. */
enum { WORDS = 4, POINT_WORDS = 2 * WORDS };

#if defined(VS_FORM_AVX512) && !defined(VS_EMULATE_AVX512)

enum { LANES = 8, LIMBS = 5, LIMB_BITS = 52, SPLIT_PRODUCTS = 1 };
enum { COMB_BITS = 8, COMB_ENTRIES = 1 << (COMB_BITS - 1) };
typedef uint64_t lanes __attribute__((vector_size(64)));
typedef lanes column;

/* In assembly, because the unit is compiled without IFMA, which only some processors with AVX-512 have. */
VS_INLINE void add_product(column *sum, lanes x, lanes y) {
    __asm__("vpmadd52luq %2, %1, %0" : "+v"(sum[0]) : "v"(x), "v"(y));
    __asm__("vpmadd52huq %2, %1, %0" : "+v"(sum[1]) : "v"(x), "v"(y));
}

VS_INLINE lanes opaque(lanes x) {
    __asm__("" : "+v"(x));
    return x;
}

typedef struct {
    _Alignas(64) uint64_t at[POINT_WORDS][COMB_ENTRIES];
} comb_row;

VS_INLINE void comb_set(comb_row *row, size_t entry, size_t word, uint64_t value) { row->at[word][entry] = value; }

VS_INLINE void comb_select(lanes *words, const comb_row *row, lanes entry) {
    __mmask8 upper[3];
    VS_UNROLLED for (int level = 0; level < 3; level++) {
        upper[level] = _mm512_test_epi64_mask((__m512i)entry, _mm512_set1_epi64(16 << level));
    }
    VS_UNROLLED for (size_t word = 0; word < POINT_WORDS; word++) {
        const __m512i *all = (const __m512i *)row->at[word];
        __m512i kept[8];
        VS_UNROLLED for (int i = 0; i < 8; i++) {
            kept[i] = _mm512_permutex2var_epi64(all[2 * i], (__m512i)entry, all[2 * i + 1]);
        }
        VS_UNROLLED for (int level = 0, left = 4; level < 3; level++, left /= 2) {
            VS_UNROLLED for (int i = 0; i < left; i++) {
                kept[i] = _mm512_mask_blend_epi64(upper[level], kept[2 * i], kept[2 * i + 1]);
            }
        }
        words[word] = (lanes)kept[0];
    }
}

#elif defined(VS_FORM_AVX512) || defined(VS_FORM_AVX2)

enum { LANES = 4, LIMBS = 9, LIMB_BITS = 29, SPLIT_PRODUCTS = 0 };
enum { COMB_BITS = 7, COMB_ENTRIES = 1 << (COMB_BITS - 1) };
typedef uint64_t lanes __attribute__((vector_size(32)));
typedef lanes column;

VS_INLINE lanes opaque(lanes x) {
    __asm__("" : "+x"(x));
    return x;
}

/* The barrier keeps GCC from making all the products first, which spills them. */
VS_INLINE void add_product(column *sum, lanes x, lanes y) {
    *sum = opaque(*sum + (lanes)_mm256_mul_epu32((__m256i)x, (__m256i)y));
}

typedef struct {
    _Alignas(32) uint32_t at[POINT_WORDS][2][COMB_ENTRIES];
} comb_row;

VS_INLINE void comb_set(comb_row *row, size_t entry, size_t word, uint64_t value) {
    row->at[word][0][entry] = (uint32_t)value;
    row->at[word][1][entry] = (uint32_t)(value >> 32);
}

VS_INLINE void comb_select(lanes *words, const comb_row *row, lanes entry) {
    lanes wanted[COMB_ENTRIES / 8];
    VS_UNROLLED for (size_t i = 0; i < COMB_ENTRIES / 8; i++) { wanted[i] = opaque((((entry >> 3) ^ i) - 1) >> 32); }
    for (size_t word = 0; word < POINT_WORDS; word++) {
        lanes halves[2] = {{0}};
        VS_UNROLLED for (size_t half = 0; half < 2; half++) {
            const __m256i *all = (const __m256i *)row->at[word][half];
            VS_UNROLLED for (size_t i = 0; i < COMB_ENTRIES / 8; i++) {
                halves[half] |= wanted[i] & (lanes)_mm256_permutevar8x32_epi32(all[i], (__m256i)entry);
            }
        }
        words[word] = halves[0] | halves[1] << 32;
    }
}

#else

typedef uint64_t lanes;

#if defined(__SIZEOF_INT128__)
enum { LIMBS = 5, LIMB_BITS = 52 };
__extension__ typedef unsigned __int128 column;
#else
enum { LIMBS = 9, LIMB_BITS = 29 };
typedef uint64_t column;
#endif

enum { LANES = 1, SPLIT_PRODUCTS = 0, COMB_BITS = 6, COMB_ENTRIES = 1 << (COMB_BITS - 1) };

VS_INLINE void add_product(column *sum, lanes x, lanes y) { *sum += (column)x * y; }

VS_INLINE lanes opaque(lanes x) {
    __asm__("" : "+r"(x));
    return x;
}

typedef struct {
    _Alignas(16) uint64_t at[COMB_ENTRIES][POINT_WORDS];
} comb_row;

VS_INLINE void comb_set(comb_row *row, size_t entry, size_t word, uint64_t value) { row->at[entry][word] = value; }

/* Two words at a time, which every 64-bit processor has registers for. */
VS_INLINE void comb_select(lanes *words, const comb_row *row, lanes entry) {
    typedef uint32_t pair __attribute__((vector_size(16)));
    pair kept[WORDS] = {{0}}, distance = (pair){0} + (uint32_t)entry;
    VS_UNROLLED for (size_t i = 0; i < COMB_ENTRIES; i++, distance -= 1) {
        pair wanted = (pair)(distance == 0);
        VS_UNROLLED for (size_t j = 0; j < WORDS; j++) { kept[j] |= ((const pair *)row->at[i])[j] & wanted; }
    }
    memcpy(words, kept, sizeof kept);
}

#endif

VS_INLINE lanes all_lanes(uint64_t x) { return (lanes){0} + x; }

/* All ones in the lanes that are zero. The top bit of each lane must be clear. */
VS_INLINE lanes where_zero(lanes x) { return opaque(0 - ((x - 1) >> 63)); }

VS_INLINE uint64_t lane(const lanes *x, size_t index) { return ((const uint64_t *)x)[index]; }

/* 1 if any lane of the mask is set, and otherwise 0. */
static inline int any_lane(lanes mask) {
    uint64_t any = 0;
    for (size_t i = 0; i < LANES; i++) {
        any |= lane(&mask, i);
    }
    return (int)(any & 1);
}

static inline size_t groups_of(size_t count) { return (count + LANES - 1) / LANES; }
