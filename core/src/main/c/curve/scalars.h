/* Scalars: the numbers from 1 to n - 1, where n is the group's order. */
static const uint64_t ORDER[WORDS] = {0xf3b9cac2fc632551, 0xbce6faada7179e84, 0xffffffffffffffff, 0xffffffff00000000};

/* n - 1 is even, but it is 2^4 times this odd number. */
enum { EVEN_BITS = 4 };
static const uint64_t ODD_PART[WORDS] = {0x4f3b9cac2fc63255, 0xfbce6faada7179e8, 0x0fffffffffffffff,
                                         0x0ffffffff0000000};

static modulus order, odd_part;

static layout scalars_of(const vs_curve_batch *batch) { return (layout){batch->count, VS_SCALAR_BYTES}; }

/* Marks in `bad` the lanes that hold no scalar. */
static number read_scalar(const uint8_t *bytes, const vs_curve_batch *batch, size_t group, lanes *bad) {
    number k = read_number(bytes, scalars_of(batch), group);
    *bad |= where_all_zero(k) | ~where_below(k, &order.value);
    return k;
}

static int scalar_fault(lanes bad) { return any_lane(bad) * VS_BAD_SCALAR; }

/* Each seed modulo n - 1, plus 1. Its lowest bits stay as they are, and the rest is reduced by the odd part. */
static int reduce_seeds(const vs_curve_batch *batch) {
    enum { SEED_WORDS = VS_SEED_BYTES / 8 };
    for (size_t g = 0; g < groups_of(batch->count); g++) {
        lanes words[SEED_WORDS];
        read_words(words, SEED_WORDS, batch->first, (layout){batch->count, VS_SEED_BYTES}, g);
        number low = from_words(words, SEED_WORDS, EVEN_BITS);
        number high = from_words(words, SEED_WORDS, EVEN_BITS + LIMBS * LIMB_BITS);
        low = reduced(times(&low, &odd_part.one, &odd_part), &odd_part);
        high = reduced(times(&high, &odd_part.r_squared, &odd_part), &odd_part);
        number k = shifted(reduced(carried(plus(low, high)), &odd_part), EVEN_BITS);
        k.limb[0] += (words[0] & ((1 << EVEN_BITS) - 1)) + 1;
        write_number(batch->out, scalars_of(batch), g, carried(k));
    }
    return VS_NO_FAULT;
}

static int multiply_scalars(const vs_curve_batch *batch) {
    lanes bad = {0};
    for (size_t g = 0; g < groups_of(batch->count); g++) {
        number a = read_scalar(batch->first, batch, g, &bad), b = read_scalar(batch->second, batch, g, &bad);
        a = times(&a, &order.r_squared, &order);
        write_number(batch->out, scalars_of(batch), g, reduced(times(&a, &b, &order), &order));
    }
    return scalar_fault(bad);
}

/* a^(n - 2), where both are held times R. */
static number inverse_scalar(const number *a) {
    number power = order.one;
    for (int bit = 255; bit >= 0; bit--) {
        power = times(&power, &power, &order);
        if ((ORDER[bit / 64] - (bit < 64 ? 2 : 0)) >> bit % 64 & 1) {
            power = times(&power, a, &order);
        }
    }
    return power;
}

typedef struct {
    number numerator, denominator;
} fraction;

/* One inversion serves all. Each numerator takes the denominators before it, and the way back takes them off again. */
static int divide_scalars(const vs_curve_batch *batch) {
    fraction *fractions = batch->scratch;
    lanes bad = {0};
    number all = order.one;
    for (size_t g = 0; g < groups_of(batch->count); g++) {
        number a = read_scalar(batch->first, batch, g, &bad), b = read_scalar(batch->second, batch, g, &bad);
        fractions[g].numerator = times(&a, &all, &order);
        fractions[g].denominator = times(&b, &order.r_squared, &order);
        all = times(&all, &fractions[g].denominator, &order);
    }
    all = inverse_scalar(&all);
    for (size_t g = groups_of(batch->count); g-- > 0;) {
        write_number(batch->out, scalars_of(batch), g, reduced(times(&fractions[g].numerator, &all, &order), &order));
        all = times(&all, &fractions[g].denominator, &order);
    }
    return scalar_fault(bad);
}

/*
 * A scalar as W odd digits of w bits, none of which is zero, so that every window adds a point. For an odd k, window i
 * of (k - 1) / 2 + 2^(wW - 1) holds b, and the digit is 2b + 1 - 2^w. An even k is -(n - k).
 */
typedef struct {
    lanes words[WORDS];
    lanes negated;
} recoded;

typedef struct {
    /* The digit is 2 * entry + 1, or the negative of that. */
    lanes entry, negative;
} digit;

static recoded recode(number k) {
    recoded digits = {.negated = opaque((k.limb[0] & 1) - 1)};
    number opposite = order.value;
    subtract(&opposite, &k);
    to_words(digits.words, choose(digits.negated, opposite, k));
    return digits;
}

#define WINDOWS(bits) ((256 + (bits)-1) / (bits))

VS_INLINE digit digit_at(const recoded *digits, size_t window, size_t bits) {
    lanes b = bits_from(digits->words, WORDS, 1 + window * bits);
    lanes negative = window + 1 == WINDOWS(bits) ? all_lanes(0) : opaque((b >> (bits - 1) & 1) - 1);
    return (digit){(b ^ negative) & ((UINT64_C(1) << (bits - 1)) - 1), negative ^ digits->negated};
}
