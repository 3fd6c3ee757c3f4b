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

static void T(forward_network)(const T(plan) plan, size_t n) {
    size_t blocks = 1;
    for (size_t half = n / 2; half > LANES; half /= 2, blocks *= 2) {
        for (size_t block = 0; block < blocks; block++) {
            T(root) w = T(roots)(&plan, blocks + block, 1);
            for (size_t i = 2 * half * block, end = i + half; i < end; i += LANES) {
                T(vec) x = T(load)(&plan, i), y = T(load)(&plan, i + half);
                T(spread)(&plan, &x, &y, w);
                T(store)(&plan, i, x);
                T(store)(&plan, i + half, y);
            }
        }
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
    for (size_t half = 2 * LANES; half < n; half *= 2) {
        blocks /= 2;
        for (size_t block = 0; block < blocks; block++) {
            T(root) w = T(roots)(&plan, blocks + block, 1);
            for (size_t i = 2 * half * block, end = i + half; i < end; i += LANES) {
                T(vec) x = T(load)(&plan, i), y = T(load)(&plan, i + half);
                T(gather)(&plan, &x, &y, w);
                T(store)(&plan, i, x);
                T(store)(&plan, i + half, y);
            }
        }
    }
}

#undef T
#undef LANES
