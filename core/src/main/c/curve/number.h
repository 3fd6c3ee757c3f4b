/*
 * Numbers in limbs, and Montgomery's arithmetic for any odd modulus, with R = 2^(LIMBS * LIMB_BITS) >= 2^260.
 *
 * The linear operations leave limbs of any size and sign. Only a number whose limbs are carried may be multiplied.
 */
#define LIMB_MASK ((UINT64_C(1) << LIMB_BITS) - 1)
#define EACH_LIMB(i) _Pragma("GCC unroll 9") for (size_t i = 0; i < LIMBS; i++)

/* The products are called from many places, and their copies would not fit the instruction cache. */
#define OUT_OF_LINE static __attribute__((noinline))

typedef struct {
    lanes limb[LIMBS];
} number;

typedef struct {
    number value;
    /* R and R^2, reduced. */
    number one, r_squared;
    /* -1 / value, modulo a limb's range. */
    lanes inverse;
} modulus;

/* Limb by limb. GCC would take a string instruction, or loads wider than the stores before them, and both stall. */
VS_INLINE void assign(number *target, number a) {
    EACH_LIMB(i) { target->limb[i] = opaque(a.limb[i]); }
}

VS_INLINE number plus(number a, number b) {
    EACH_LIMB(i) { a.limb[i] += b.limb[i]; }
    return a;
}

VS_INLINE number minus(number a, number b) {
    EACH_LIMB(i) { a.limb[i] -= b.limb[i]; }
    return a;
}

VS_INLINE number shifted(number a, int bits) {
    EACH_LIMB(i) { a.limb[i] <<= bits; }
    return a;
}

VS_INLINE number thrice(number a) { return plus(a, shifted(a, 1)); }

VS_INLINE number negated_where(lanes mask, number a) {
    EACH_LIMB(i) { a.limb[i] = (a.limb[i] ^ mask) - mask; }
    return a;
}

VS_INLINE number choose(lanes mask, number where_set, number elsewhere) {
    EACH_LIMB(i) { elsewhere.limb[i] ^= mask & (where_set.limb[i] ^ elsewhere.limb[i]); }
    return elsewhere;
}

/* No limb may be negative. */
VS_INLINE number carried(number a) {
    EACH_LIMB(i) {
        if (i + 1 < LIMBS) {
            a.limb[i + 1] += a.limb[i] >> LIMB_BITS;
            a.limb[i] &= LIMB_MASK;
        }
    }
    return a;
}

/* Takes b from a, both carried, and returns the mask of the lanes where a was the smaller. */
VS_INLINE lanes subtract(number *a, const number *b) {
    lanes borrow = {0};
    EACH_LIMB(i) {
        lanes difference = a->limb[i] - b->limb[i] - borrow;
        borrow = difference >> 63;
        a->limb[i] = difference & LIMB_MASK;
    }
    return opaque(0 - borrow);
}

VS_INLINE lanes where_below(number a, const number *bound) { return subtract(&a, bound); }

VS_INLINE lanes where_all_zero(number a) {
    lanes any = {0};
    EACH_LIMB(i) { any |= a.limb[i]; }
    return where_zero(any);
}

/* Takes [0, 2m) to [0, m). */
OUT_OF_LINE number reduced(number a, const modulus *m) {
    number less = a;
    lanes below = subtract(&less, &m->value);
    return choose(below, a, less);
}

/* The bits of `count` words from an offset up, with other bits above them. The least word comes first. */
VS_INLINE lanes bits_from(const lanes *words, size_t count, size_t offset) {
    size_t word = offset / 64, shift = offset % 64;
    lanes low = word < count ? words[word] >> shift : all_lanes(0);
    return shift && word + 1 < count ? low | words[word + 1] << (64 - shift) : low;
}

VS_INLINE number from_words(const lanes *words, size_t count, size_t offset) {
    number a;
    EACH_LIMB(i) { a.limb[i] = bits_from(words, count, offset + i * LIMB_BITS) & LIMB_MASK; }
    return a;
}

VS_INLINE void to_words(lanes *words, number a) {
    memset(words, 0, WORDS * sizeof *words);
    EACH_LIMB(i) {
        size_t word = i * LIMB_BITS / 64, shift = i * LIMB_BITS % 64;
        words[word] |= a.limb[i] << shift;
        if (shift + LIMB_BITS > 64 && word + 1 < WORDS) {
            words[word + 1] |= a.limb[i] >> (64 - shift);
        }
    }
}

/* For constants, which the compiler works out. */
VS_INLINE uint64_t limb_of(const uint64_t *words, size_t i) {
    size_t word = i * LIMB_BITS / 64, shift = i * LIMB_BITS % 64;
    return (words[word] >> shift | (shift && word + 1 < WORDS ? words[word + 1] << (64 - shift) : 0)) & LIMB_MASK;
}

VS_INLINE number constant(const uint64_t *words) {
    number a;
    EACH_LIMB(i) { a.limb[i] = all_lanes(limb_of(words, i)); }
    return a;
}

VS_INLINE number small(uint64_t value) { return (number){{all_lanes(value)}}; }

VS_INLINE uint64_t big_endian(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? word : __builtin_bswap64(word);
}

/* An array of big-endian numbers, one every `stride` bytes. Each LANES of them are a group. */
typedef struct {
    size_t count, stride;
} layout;

/* The lanes past the array's end repeat its last item, so that they hold nothing exceptional. */
VS_INLINE void read_words(lanes *words, size_t count, const uint8_t *bytes, layout array, size_t group) {
    for (size_t i = 0; i < LANES; i++) {
        size_t item = group * LANES + i < array.count ? group * LANES + i : array.count - 1;
        for (size_t j = 0; j < count; j++) {
            uint64_t word;
            memcpy(&word, bytes + item * array.stride + 8 * j, 8);
            ((uint64_t *)&words[count - 1 - j])[i] = big_endian(word);
        }
    }
}

OUT_OF_LINE number read_number(const uint8_t *bytes, layout array, size_t group) {
    lanes words[WORDS];
    read_words(words, WORDS, bytes, array, group);
    return from_words(words, WORDS, 0);
}

OUT_OF_LINE void write_number(uint8_t *bytes, layout array, size_t group, number a) {
    lanes words[WORDS];
    to_words(words, a);
    for (size_t i = 0; i < LANES && group * LANES + i < array.count; i++) {
        for (size_t j = 0; j < WORDS; j++) {
            uint64_t word = big_endian(lane(&words[WORDS - 1 - j], i));
            memcpy(bytes + (group * LANES + i) * array.stride + 8 * j, &word, 8);
        }
    }
}

/* Adds a limb times a number to the columns from the i-th on. */
VS_INLINE void add_row(column *sums, size_t i, lanes factor, const number *b) {
    EACH_LIMB(j) { add_product(sums + i + j, factor, b->limb[j]); }
}

/* The upper half of the columns, once a reduction has cleared the lower. */
VS_INLINE number upper_half(column *sums) {
    number a;
    EACH_LIMB(i) {
        a.limb[i] = (lanes)sums[LIMBS + i];
        if (i + 1 < LIMBS) {
            a.limb[i] &= LIMB_MASK;
            sums[LIMBS + i + 1] += (lanes)(sums[LIMBS + i] >> LIMB_BITS);
        }
    }
    return a;
}

/* a b / R, in [0, 2m) if a b < R m. */
OUT_OF_LINE number times(const number *a, const number *b, const modulus *m) {
    column sums[2 * LIMBS] = {0};
    EACH_LIMB(i) {
        add_row(sums, i, a->limb[i], b);
        column quotient[2] = {0};
        add_product(quotient, (lanes)sums[i] & LIMB_MASK, m->inverse);
        add_row(sums, i, (lanes)quotient[0] & LIMB_MASK, &m->value);
        sums[i + 1] += sums[i] >> LIMB_BITS;
    }
    return upper_half(sums);
}

static void prepare_modulus(modulus *m, const uint64_t *words) {
    /* Each of Newton's steps doubles the correct bits, of which an odd number has three as its own inverse. */
    uint64_t inverse = words[0];
    for (int step = 0; step < 5; step++) {
        inverse *= 2 - words[0] * inverse;
    }
    m->value = constant(words);
    m->inverse = all_lanes((0 - inverse) & LIMB_MASK);
    m->r_squared = small(1);
    for (int bit = 1; bit <= 2 * LIMBS * LIMB_BITS; bit++) {
        m->r_squared = reduced(carried(shifted(m->r_squared, 1)), m);
        if (bit == LIMBS * LIMB_BITS) {
            m->one = m->r_squared;
        }
    }
}
