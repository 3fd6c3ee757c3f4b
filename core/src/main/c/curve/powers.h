/*
 * Multiples of the generator, and of received points.
 *
 * Before the last window, a sum and its summand are multiples whose factors differ in size and together stay below n,
 * so they are neither equal nor opposite. In the last, they are opposite only for a scalar of zero, but equal for a few
 * others. So the last addition is always add_any.
 */
static const uint64_t GENERATOR_X[WORDS] = {0xf4a13945d898c296, 0x77037d812deb33a0, 0xf8bce6e563a440f2,
                                            0x6b17d1f2e12c4247};
static const uint64_t GENERATOR_Y[WORDS] = {0xcbb6406837bf51f5, 0x2bce33576b315ece, 0x8ee7eb4a7c0f9e16,
                                            0x4fe342e2fe1a7f9b};

enum {
    COMB_WINDOWS = WINDOWS(COMB_BITS),
    COMB_GROUPS = (COMB_WINDOWS + LANES - 1) / LANES,
    WINDOW_BITS = 5,
    WINDOW_ENTRIES = 1 << (WINDOW_BITS - 1),
    /* With fewer groups, an inversion for each window costs more than affine additions save. */
    LEAST_AFFINE_GROUPS = 80,
};

/* Row i holds the odd multiples of 2^(i COMB_BITS) times the generator. */
static comb_row comb[COMB_WINDOWS];

static void prepare_comb(void *scratch) {
    point *bases = scratch, *multiples = bases + COMB_GROUPS, base;
    set_point(&base, &(affine){to_element(constant(GENERATOR_X)), to_element(constant(GENERATOR_Y))});
    for (size_t window = 0; window < COMB_GROUPS * LANES; window++) {
        for (size_t limb = 0; limb < 3 * LIMBS; limb++) {
            ((uint64_t *)(bases + window / LANES))[limb * LANES + window % LANES] = ((uint64_t *)&base)[limb * LANES];
        }
        for (int bit = 0; bit < COMB_BITS; bit++) {
            double_jacobian(&base);
        }
    }
    normalise(bases, COMB_GROUPS);
    odd_multiples(multiples, COMB_ENTRIES, bases, COMB_GROUPS);
    for (size_t window = 0; window < COMB_WINDOWS; window++) {
        for (size_t entry = 0; entry < COMB_ENTRIES; entry++) {
            const point *multiple = multiples + window / LANES * COMB_ENTRIES + entry;
            lanes words[POINT_WORDS];
            to_words(words, reduced(multiple->x, &prime));
            to_words(words + WORDS, reduced(multiple->y, &prime));
            for (size_t word = 0; word < POINT_WORDS; word++) {
                comb_set(comb + window, entry, word, lane(words + word, window % LANES));
            }
        }
    }
}

OUT_OF_LINE void select_summand(affine *q, const recoded *digits, size_t window) {
    digit d = digit_at(digits, window, COMB_BITS);
    lanes words[POINT_WORDS];
    comb_select(words, comb + window, d.entry);
    assign(&q->x, from_words(words, WORDS, 0));
    assign(&q->y, negated_where(d.negative, from_words(words + WORDS, WORDS, 0)));
}

OUT_OF_LINE affine window_summand(const recoded *digits, size_t window, const point *multiples) {
    digit d = digit_at(digits, window, WINDOW_BITS);
    affine q = {small(0), small(0)};
    for (size_t entry = 0; entry < WINDOW_ENTRIES; entry++) {
        lanes wanted = where_zero(d.entry ^ entry);
        EACH_LIMB(i) {
            q.x.limb[i] |= wanted & multiples[entry].x.limb[i];
            q.y.limb[i] |= wanted & multiples[entry].y.limb[i];
        }
    }
    q.y = negated_where(d.negative, q.y);
    return q;
}

/* The scratch space of a batch of powers. Only received points have multiples. */
typedef struct {
    size_t groups;
    point *sums;
    recoded *digits;
    lanes *equal;
    point *multiples;
    int fault;
} powers;

static size_t powers_bytes(size_t groups, size_t entries) {
    return groups * (sizeof(recoded) + sizeof(lanes) + (1 + entries) * sizeof(point));
}

static powers start_powers(const vs_curve_batch *batch, const uint8_t *scalars) {
    powers work = {.groups = groups_of(batch->count), .sums = batch->scratch};
    work.digits = (recoded *)(work.sums + work.groups);
    work.equal = (lanes *)(work.digits + work.groups);
    work.multiples = (point *)(work.equal + work.groups);
    lanes bad = {0};
    for (size_t g = 0; g < work.groups; g++) {
        work.digits[g] = recode(read_scalar(scalars, batch, g, &bad));
    }
    work.fault = scalar_fault(bad);
    return work;
}

static int fixed_base(const vs_curve_batch *batch) {
    powers work = start_powers(batch, batch->first);
    int is_large = work.groups >= LEAST_AFFINE_GROUPS;
    for (size_t window = 0; window < COMB_WINDOWS; window++) {
        int is_last = window + 1 == COMB_WINDOWS;
        if (is_last && !is_large) {
            normalise(work.sums, work.groups);
        }
        number all = prime.one;
        for (size_t g = 0; g < work.groups; g++) {
            affine q;
            select_summand(&q, work.digits + g, window);
            if (window == 0) {
                set_point(work.sums + g, &q);
            } else if (is_last) {
                work.equal[g] = add_any(work.sums + g, &q, &all);
            } else if (is_large) {
                add_distinct(work.sums + g, &q, &all);
            } else {
                add_to_jacobian(work.sums + g, &q);
            }
        }
        if (is_last || (is_large && window > 0)) {
            finish_additions(work.sums, work.groups, &all, is_last ? work.equal : NULL);
        }
    }
    write_points(batch, work.sums);
    return work.fault;
}

static int variable_base(const vs_curve_batch *batch) {
    powers work = start_powers(batch, batch->second);
    for (size_t g = 0; g < work.groups; g++) {
        if (!read_point(work.sums + g, batch, g)) {
            return VS_BAD_POINT;
        }
    }
    odd_multiples(work.multiples, WINDOW_ENTRIES, work.sums, work.groups);
    for (size_t window = WINDOWS(WINDOW_BITS) - 1; window > 0; window--) {
        for (size_t g = 0; g < work.groups; g++) {
            affine q = window_summand(work.digits + g, window, work.multiples + g * WINDOW_ENTRIES);
            if (window + 1 == WINDOWS(WINDOW_BITS)) {
                set_point(work.sums + g, &q);
            } else {
                add_to_jacobian(work.sums + g, &q);
            }
        }
        /* Across the groups, so that one doubling need not wait for the one before. */
        for (int bit = 0; bit < WINDOW_BITS; bit++) {
            for (size_t g = 0; g < work.groups; g++) {
                double_jacobian(work.sums + g);
            }
        }
    }
    normalise(work.sums, work.groups);
    number all = prime.one;
    for (size_t g = 0; g < work.groups; g++) {
        affine q = window_summand(work.digits + g, 0, work.multiples + g * WINDOW_ENTRIES);
        work.equal[g] = add_any(work.sums + g, &q, &all);
    }
    finish_additions(work.sums, work.groups, &all, work.equal);
    write_points(batch, work.sums);
    return work.fault;
}
