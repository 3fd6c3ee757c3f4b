/*
 * The sum of one column of a long product: up to 2^64 products of 64-bit limbs.
 *
 * column_finish adds another sum, returns the lowest limb, and leaves the carry for the next column.
 * limb_subtract takes a borrow of 0 or 1, and replaces it with the next.
 */
#if defined(__SIZEOF_INT128__) && defined(__GNUC__)

__extension__ typedef unsigned __int128 double_limb;

typedef struct {
    double_limb low;
    uint64_t high;
} column;

static inline uint64_t column_limb(column sum) { return (uint64_t)sum.low; }

static inline void column_add(column *sum, uint64_t x, uint64_t y) {
    /* With a comparison for the carry, GCC makes the whole product take half as long again. */
    sum->high += __builtin_add_overflow(sum->low, (double_limb)x * y, &sum->low);
}

static inline uint64_t column_finish(column *sum, column other) {
    sum->low += other.low;
    sum->high += other.high + (sum->low < other.low);
    uint64_t limb = (uint64_t)sum->low;
    *sum = (column){sum->low >> 64 | (double_limb)sum->high << 64, 0};
    return limb;
}

static inline uint64_t limb_subtract(uint64_t x, uint64_t y, uint64_t *borrow) {
    double_limb difference = (double_limb)x - y - *borrow;
    *borrow = (uint64_t)(difference >> 64) & 1;
    return (uint64_t)difference;
}

#else

/* Standard C, for compilers and processors without 128-bit integers. */
typedef struct {
    uint64_t low, middle, high;
} column;

static inline uint64_t column_limb(column sum) { return sum.low; }

static inline uint64_t limb_add(uint64_t x, uint64_t y, uint64_t *carry) {
    uint64_t sum = x + y + *carry;
    *carry = ((x & y) | ((x | y) & ~sum)) >> 63;
    return sum;
}

static inline uint64_t limb_subtract(uint64_t x, uint64_t y, uint64_t *borrow) {
    uint64_t difference = x - y - *borrow;
    *borrow = ((~x & y) | ((~x | y) & difference)) >> 63;
    return difference;
}

static inline void column_merge(column *sum, column other) {
    uint64_t carry = 0;
    sum->low = limb_add(sum->low, other.low, &carry);
    sum->middle = limb_add(sum->middle, other.middle, &carry);
    sum->high += other.high + carry;
}

static inline void column_add(column *sum, uint64_t x, uint64_t y) {
    uint64_t x0 = x & UINT32_MAX, x1 = x >> 32, y0 = y & UINT32_MAX, y1 = y >> 32;
    uint64_t first = x1 * y0 + (x0 * y0 >> 32), second = x0 * y1 + (first & UINT32_MAX);
    column_merge(sum, (column){x * y, x1 * y1 + (first >> 32) + (second >> 32), 0});
}

static inline uint64_t column_finish(column *sum, column other) {
    column_merge(sum, other);
    uint64_t limb = sum->low;
    *sum = (column){sum->middle, sum->high, 0};
    return limb;
}

#endif
