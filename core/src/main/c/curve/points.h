/* Points of y^2 = x^3 - 3x + b. None is ever the point at infinity, and only `add_any` may add a point to itself. */
static const uint64_t CURVE_B[WORDS] = {0x3bce3c3e27d2604b, 0x651d06b0cc53b0f6, 0xb3ebbd55769886bc, 0x5ac635d8aa3a93e7};

enum { UNCOMPRESSED = 4 };

typedef struct {
    number x, y;
} affine;

/*
 * Either the Jacobian point (x / z^2, y / z^3), or an affine one. The affine additions keep the denominator of their
 * slope in z, and they and `normalise` keep a running product in `spare`.
 */
typedef struct {
    number x, y, z, spare;
} point;

static layout points_of(const vs_curve_batch *batch) { return (layout){batch->count, VS_POINT_BYTES}; }

static void set_point(point *p, const affine *q) {
    p->x = q->x;
    p->y = settled(q->y);
    p->z = prime.one;
}

/* Returns whether every point of the group has the right first byte, has coordinates below p, and is on the curve. */
static int read_point(point *p, const vs_curve_batch *batch, size_t group) {
    number x = read_number(batch->first + 1, points_of(batch), group);
    number y = read_number(batch->first + 1 + VS_SCALAR_BYTES, points_of(batch), group);
    set_point(p, &(affine){to_element(x), to_element(y)});
    number xx = square(&p->x), right = plus(product(&xx, &p->x), to_element(constant(CURVE_B)));
    lanes on_curve = where_element_zero(settled(minus(plus(square(&p->y), thrice(p->x)), right)));
    int valid = !any_lane(~(on_curve & where_below(x, &prime.value) & where_below(y, &prime.value)));
    for (size_t i = group * LANES; i < (group + 1) * LANES && i < batch->count; i++) {
        valid &= batch->first[i * VS_POINT_BYTES] == UNCOMPRESSED;
    }
    return valid;
}

static void write_points(const vs_curve_batch *batch, const point *points) {
    for (size_t i = 0; i < batch->count; i++) {
        batch->out[i * VS_POINT_BYTES] = UNCOMPRESSED;
    }
    for (size_t g = 0; g < groups_of(batch->count); g++) {
        write_number(batch->out + 1, points_of(batch), g, from_element(points[g].x));
        write_number(batch->out + 1 + VS_SCALAR_BYTES, points_of(batch), g, from_element(settled(points[g].y)));
    }
}

/* Neighbouring products are independent where they can be, so that the processor overlaps them. */
OUT_OF_LINE void double_jacobian(point *p) {
    number zz = square(&p->z), yy = square(&p->y), yz = product(&p->y, &p->z);
    number less = difference(p->x, zz), more = settled(thrice(plus(p->x, zz)));
    number slope = product(&less, &more), xyy = product(&p->x, &yy);
    /* Below 4p, which will do, since z is only ever multiplied by itself or by an element. */
    p->z = carried(shifted(yz, 1));
    number slope_squared = square(&slope), yyyy = square(&yy);
    p->x = settled(minus(slope_squared, shifted(xyy, 3)));
    number run = settled(minus(shifted(xyy, 2), p->x));
    p->y = settled(minus(product(&slope, &run), shifted(yyyy, 3)));
}

/* Here and below, q's y need not be settled. */
OUT_OF_LINE void add_to_jacobian(point *p, const affine *q) {
    number y = settled(q->y);
    number zz = square(&p->z), yz = product(&y, &p->z);
    number xzz = product(&q->x, &zz), yzzz = product(&yz, &zz);
    number run = settled(minus(xzz, p->x)), rise = settled(minus(yzzz, p->y));
    number run2 = square(&run), rise2 = square(&rise);
    number run3 = product(&run, &run2), scaled_x = product(&p->x, &run2);
    assign(&p->z, product(&p->z, &run));
    number scaled_y = product(&p->y, &run3);
    p->x = settled(minus(minus(rise2, run3), shifted(scaled_x, 1)));
    number back = difference(scaled_x, p->x);
    p->y = settled(minus(product(&rise, &back), scaled_y));
}

/* Makes Jacobian points affine, with one inversion for all. */
static void normalise(point *points, size_t count) {
    number all = prime.one;
    for (size_t i = 0; i < count; i++) {
        points[i].spare = all;
        assign(&all, product(&all, &points[i].z));
    }
    all = inverse_of(&all);
    for (point *p = points + count; p-- > points;) {
        number inverse = product(&all, &p->spare);
        assign(&all, product(&all, &p->z));
        number inverse2 = square(&inverse), y = product(&p->y, &inverse);
        assign(&p->x, product(&p->x, &inverse2));
        assign(&p->y, product(&y, &inverse2));
        p->z = prime.one;
    }
}

/*
 * Affine additions share one inversion. Each starts with add_distinct or add_any, which multiply its slope's
 * denominator into `all`, and finish_additions ends them together. A zero denominator would spoil every one.
 * They leave y unsettled: it is a sum with one more element for each addition.
 */
VS_INLINE void add_distinct(point *p, const affine *q, number *all) {
    number rise = settled(minus(q->y, p->y));
    p->z = difference(q->x, p->x);
    assign(&p->spare, product(&rise, all));
    assign(all, product(all, &p->z));
}

/* Where the points are equal it takes the tangent, under a mask. Returns that mask for finish_additions. */
static lanes add_any(point *p, const affine *q, number *all) {
    number run = settled(minus(q->x, p->x));
    lanes equal = where_element_zero(run);
    number rise = settled(choose(equal, thrice(minus(square(&p->x), prime.one)), minus(q->y, p->y)));
    p->z = choose(equal, settled(shifted(settled(p->y), 1)), run);
    assign(&p->spare, product(&rise, all));
    assign(all, product(all, &p->z));
    return equal;
}

/* Without masks, all were distinct. */
static void finish_additions(point *points, size_t count, const number *all, const lanes *equal) {
    number rest = inverse_of(all), slope = product(&rest, &points[count - 1].spare);
    for (size_t i = count; i-- > 0;) {
        point *p = points + i;
        assign(&rest, product(&rest, &p->z));
        number run = equal ? choose(equal[i], small(0), p->z) : p->z;
        number x = settled(minus(minus(square(&slope), run), shifted(p->x, 1))), back = difference(p->x, x);
        number next_slope = product(&rest, &points[i ? i - 1 : 0].spare);
        p->x = x;
        p->y = minus(product(&slope, &back), p->y);
        assign(&slope, next_slope);
    }
}

/* For each of the affine points, which it overwrites, its first `entries` odd multiples. */
static void odd_multiples(point *multiples, size_t entries, point *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        multiples[i * entries] = points[i];
        double_jacobian(points + i);
    }
    normalise(points, count);
    for (size_t i = 0; i < count; i++) {
        affine twice = {points[i].x, points[i].y};
        for (point *next = multiples + i * entries + 1; next < multiples + (i + 1) * entries; next++) {
            *next = next[-1];
            add_to_jacobian(next, &twice);
        }
    }
    normalise(multiples, count * entries);
}
