/*
 * The butterfly network that all three transforms share: natural order in, bit-reversed order out, and back.
 * Block b of a stage with m blocks uses root m + b.
 *
 * The includer defines LANES and T(name), which prefixes a name. Under that prefix it provides the types plan,
 * vec and root, and load, store, store_final, roots, zip, unzip, spread (forward) and gather (inverse).
 *
 * The last stages pair elements within a vector. Each zip brings the next stage's partners into the same lane of two
 * vectors and leaves the block number in the low bits of the lane number, so the roots are a repeated run of the table.
 */

VS_INLINE void T(butterfly)(const T(plan) * plan, T(vec) * x, T(vec) * y, T(root) w, int forward) {
    if (forward) {
        T(spread)(plan, x, y, w);
    } else {
        T(gather)(plan, x, y, w);
    }
}

VS_INLINE void T(stage)(const T(plan) * plan, size_t blocks, size_t half, int forward) {
    for (size_t block = 0; block < blocks; block++) {
        T(root) w = T(roots)(plan, blocks + block, 1);
        for (size_t i = 2 * half * block, end = i + half; i < end; i += LANES) {
            T(vec) x = T(load)(plan, i), y = T(load)(plan, i + half);
            T(butterfly)(plan, &x, &y, w, forward);
            T(store)(plan, i, x);
            T(store)(plan, i + half, y);
        }
    }
}

/* That stage and the one of twice as many blocks, in one pass: a Java array is not aligned, so its stores are slow. */
VS_INLINE void T(two_stages)(const T(plan) * plan, size_t blocks, size_t half, int forward) {
    size_t quarter = half / 2;
    for (size_t block = 0; block < blocks; block++) {
        T(root) w = T(roots)(plan, blocks + block, 1);
        T(root) left = T(roots)(plan, 2 * (blocks + block), 1), right = T(roots)(plan, 2 * (blocks + block) + 1, 1);
        for (size_t i = 2 * half * block, end = i + quarter; i < end; i += LANES) {
            T(vec) x = T(load)(plan, i), y = T(load)(plan, i + quarter);
            T(vec) u = T(load)(plan, i + half), v = T(load)(plan, i + half + quarter);
            if (forward) {
                T(spread)(plan, &x, &u, w);
                T(spread)(plan, &y, &v, w);
            }
            T(butterfly)(plan, &x, &y, left, forward);
            T(butterfly)(plan, &u, &v, right, forward);
            if (!forward) {
                T(gather)(plan, &x, &u, w);
                T(gather)(plan, &y, &v, w);
            }
            T(store)(plan, i, x);
            T(store)(plan, i + quarter, y);
            T(store)(plan, i + half, u);
            T(store)(plan, i + half + quarter, v);
        }
    }
}

static void T(forward_network)(const T(plan) plan, size_t n) {
    size_t blocks = 1, half = n / 2;
    for (; half > 2 * LANES; half /= 4, blocks *= 4) {
        T(two_stages)(&plan, blocks, half, 1);
    }
    if (half > LANES) {
        T(stage)(&plan, blocks, half, 1);
        blocks *= 2;
    }
    /* Two blocks at once, because each is one long chain of dependent operations. */
    for (size_t block = 0; block < blocks; block += 2) {
        size_t other = block + (blocks > 1), i = 2 * LANES * block, j = 2 * LANES * other;
        T(vec) x = T(load)(&plan, i), y = T(load)(&plan, i + LANES);
        T(vec) u = T(load)(&plan, j), v = T(load)(&plan, j + LANES);
        for (size_t count = 1; count <= LANES; count *= 2) {
            T(spread)(&plan, &x, &y, T(roots)(&plan, (blocks + block) * count, count));
            T(spread)(&plan, &u, &v, T(roots)(&plan, (blocks + other) * count, count));
            T(zip)(&x, &y);
            T(zip)(&u, &v);
        }
        T(store_final)(&plan, i, x);
        T(store_final)(&plan, i + LANES, y);
        T(store_final)(&plan, j, u);
        T(store_final)(&plan, j + LANES, v);
    }
}

/* Leaves the result multiplied by n. */
static void T(inverse_network)(const T(plan) plan, size_t n) {
    size_t blocks = n / (2 * LANES);
    for (size_t block = 0; block < blocks; block += 2) {
        size_t other = block + (blocks > 1), i = 2 * LANES * block, j = 2 * LANES * other;
        T(vec) x = T(load)(&plan, i), y = T(load)(&plan, i + LANES);
        T(vec) u = T(load)(&plan, j), v = T(load)(&plan, j + LANES);
        for (size_t count = LANES; count > 0; count /= 2) {
            T(unzip)(&x, &y);
            T(unzip)(&u, &v);
            T(gather)(&plan, &x, &y, T(roots)(&plan, (blocks + block) * count, count));
            T(gather)(&plan, &u, &v, T(roots)(&plan, (blocks + other) * count, count));
        }
        T(store)(&plan, i, x);
        T(store)(&plan, i + LANES, y);
        T(store)(&plan, j, u);
        T(store)(&plan, j + LANES, v);
    }
    for (; blocks >= 4; blocks /= 4) {
        T(two_stages)(&plan, blocks / 4, 2 * n / blocks, 0);
    }
    if (blocks > 1) {
        T(stage)(&plan, 1, n / 2, 0);
    }
}

#undef T
#undef LANES
