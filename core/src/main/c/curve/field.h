/*
 * The field of P-256, whose prime is p = 2^256 - 2^224 + 2^192 + 2^96 - 1. An element is held times R, carried, and
 * below 2p. Products keep it so, because R > 16p, and `settled` brings a sum or a difference back.
 */
static const uint64_t PRIME[WORDS] = {0xffffffffffffffff, 0x00000000ffffffff, 0, 0xffffffff00000001};
static const uint64_t PRIME_PLUS_ONE[WORDS] = {0, 0x0000000100000000, 0, 0xffffffff00000001};

static modulus prime;

/* Adds 2^bit times a small number, or with `negative` takes it off. */
VS_INLINE void add_at(number *a, int bit, lanes value, int negative) {
    lanes moved = value << bit % LIMB_BITS;
    a->limb[bit / LIMB_BITS] += negative ? 0 - moved : moved;
}

/* Adds a multiple of p, spread so that each limb but the top one gains about that many times its range. */
VS_INLINE number lifted(number a, uint64_t multiple) {
    EACH_LIMB(i) {
        a.limb[i] += multiple * (limb_of(PRIME, i) + (i + 1 < LIMBS ? LIMB_MASK + 1 : 0) - (i > 0 ? 1 : 0));
    }
    return a;
}

/* a - b for two elements, in (p, 5p). That is small enough for a product with an element. */
VS_INLINE number difference(number a, number b) { return carried(lifted(minus(a, b), 3)); }

/* An element from a sum of up to 60 elements less up to 60 others. */
VS_INLINE number settled(number a) {
    a = lifted(a, 128);
    enum { TOP_BITS = 256 - (LIMBS - 1) * LIMB_BITS };
    lanes excess = a.limb[LIMBS - 1] >> (int)TOP_BITS;
    a.limb[LIMBS - 1] &= (UINT64_C(1) << TOP_BITS) - 1;
    add_at(&a, 224, excess, 0);
    add_at(&a, 192, excess, 1);
    add_at(&a, 96, excess, 1);
    add_at(&a, 0, excess, 0);
    return carried(a);
}

/*
 * Since p is -1 modulo 2^96, a column's quotient is its own low bits, and most limbs of p + 1 are zero. A column of two
 * words gives its whole low word, which saves a shift across them, unless it is the last and so bounds the result.
 */
VS_INLINE void clear_column(column *sums, size_t i) {
    lanes quotient = (lanes)sums[i];
    if (sizeof(column) > sizeof(lanes) && i + 1 < LIMBS) {
        sums[i + 1] += (lanes)(sums[i] >> 32 >> 32) << (64 - LIMB_BITS);
    } else {
        quotient &= SPLIT_PRODUCTS ? UINT64_MAX : LIMB_MASK;
        sums[i + 1] += (lanes)(sums[i] >> LIMB_BITS);
    }
    EACH_LIMB(j) {
        uint64_t factor = limb_of(PRIME_PLUS_ONE, j);
        if (factor && LIMB_BITS < 32 && !(factor & (factor - 1))) {
            sums[i + j] += quotient << __builtin_ctzll(factor);
        } else if (factor) {
            add_product(sums + i + j, quotient, opaque(all_lanes(factor)));
        }
    }
}

OUT_OF_LINE number product(const number *a, const number *b) {
    column sums[2 * LIMBS] = {0};
    EACH_LIMB(i) {
        add_row(sums, i, a->limb[i], b);
        clear_column(sums, i);
    }
    return upper_half(sums);
}

/* The products of two different limbs count twice. A split product has no room for a doubled limb. */
OUT_OF_LINE number square(const number *a) {
    column sums[2 * LIMBS] = {0};
    EACH_LIMB(i) {
        lanes factor = SPLIT_PRODUCTS ? a->limb[i] : a->limb[i] + a->limb[i];
        EACH_LIMB(j) {
            if (j > i) {
                add_product(sums + i + j, factor, a->limb[j]);
            }
        }
        if (SPLIT_PRODUCTS) {
            sums[2 * i] += sums[2 * i];
            sums[2 * i + 1] += sums[2 * i + 1];
        }
        add_product(sums + 2 * i, a->limb[i], a->limb[i]);
    }
    EACH_LIMB(i) { clear_column(sums, i); }
    return upper_half(sums);
}

/* a^(2^count) b. */
OUT_OF_LINE number squared_times(number a, int count, const number *b) {
    for (int i = 0; i < count; i++) {
        assign(&a, square(&a));
    }
    return product(&a, b);
}

/* a^(p - 2). From the top, that exponent is 32 ones, 31 zeros, a one, 96 zeros, 94 ones, a zero and a one. */
static number inverse_of(const number *a) {
    number ones2 = squared_times(*a, 1, a), ones3 = squared_times(ones2, 1, a);
    number ones6 = squared_times(ones3, 3, &ones3), ones12 = squared_times(ones6, 6, &ones6);
    number ones15 = squared_times(ones12, 3, &ones3), ones30 = squared_times(ones15, 15, &ones15);
    number ones32 = squared_times(ones30, 2, &ones2);
    number power = squared_times(squared_times(ones32, 32, a), 128, &ones32);
    return squared_times(squared_times(squared_times(power, 32, &ones32), 30, &ones30), 2, a);
}

static lanes where_element_zero(number a) { return where_all_zero(reduced(a, &prime)); }

static number to_element(number a) { return product(&a, &prime.r_squared); }

static number from_element(number a) {
    number one = small(1);
    return reduced(product(&a, &one), &prime);
}
