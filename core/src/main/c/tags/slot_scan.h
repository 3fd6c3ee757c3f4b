/* Tests tags against probes, four bytes of the window at a time, for as long as a slot can still match. */

enum {
    SLOT_BYTES = 16,
    SLOT_HEAD_BYTES = 4,
    SLOT_BACK_BYTES = SLOT_BYTES - SLOT_HEAD_BYTES,
    SLOT_SPACING = TAG_DEGREE / SLOT_BYTES,
    SLOT_PROBE_LENGTH = 2 * TAG_DEGREE - SLOT_SPACING,
    SLOT_LINE_WORDS = 16
};

enum { PLACE_FRONT, PLACE_BACK, PLACE_SLOTS, PLACE_INTS };

static inline uint32_t slot_top_byte(u32v sum) {
    uint32_t lanes[U32_LANES], total = 1u << 23;
    u32_store(lanes, sum);
    for (size_t i = 0; i < U32_LANES; i++) {
        total += lanes[i];
    }
    return total >> 24;
}

/*
 * Four bytes of the window of u t, from the first on, lowest first. Meanwhile the u at `ahead`, if any, is fetched.
 * Where a vector is a whole line, u is read by columns: neighbouring rows then share three of their four loads of t.
 */
VS_INLINE uint32_t slot_window(const uint8_t *u, const uint32_t *probe, size_t first, const uint8_t *ahead) {
    const uint32_t *t = probe + (SLOT_BYTES - SLOT_HEAD_BYTES - first) * SLOT_SPACING;
    const size_t rows = U32_LANES == SLOT_LINE_WORDS ? SLOT_BYTES : 1;
    u32v y0 = u32_all(0), y1 = y0, y2 = y0, y3 = y0;
    for (size_t column = 0; column < TAG_DEGREE / rows; column += SLOT_LINE_WORDS) {
        VS_UNROLLED_16 for (size_t row = 0; row < rows; row++) {
            if (ahead) {
                prefetch(ahead + 4 * (column * rows + row * SLOT_LINE_WORDS));
            }
            size_t line = row * SLOT_SPACING + column;
            for (size_t i = line; i < line + SLOT_LINE_WORDS; i += U32_LANES) {
                u32v x = u32_load_bytes(u + 4 * i);
                y0 = u32_add(y0, u32_mul_low(x, u32_load(t + i + 3 * SLOT_SPACING)));
                y1 = u32_add(y1, u32_mul_low(x, u32_load(t + i + 2 * SLOT_SPACING)));
                y2 = u32_add(y2, u32_mul_low(x, u32_load(t + i + SLOT_SPACING)));
                y3 = u32_add(y3, u32_mul_low(x, u32_load(t + i)));
            }
        }
    }
    return slot_top_byte(y0) | slot_top_byte(y1) << 8 | slot_top_byte(y2) << 16 | slot_top_byte(y3) << 24;
}

static inline int slot_distance(const uint8_t *bytes, uint32_t wanted) {
    int distance = 0;
    for (int j = 0; j < SLOT_HEAD_BYTES; j++) {
        int difference = (int)((bytes[j] - (wanted >> 8 * j) + 128) & 255) - 128;
        distance += difference * difference;
    }
    return distance;
}

/* It fetches the front at `next` and, if it needs more of the window, the u at `further`. Either may be null. */
static inline int slot_tag(const uint8_t *tags, const int32_t *place, const uint32_t *probe, const int32_t *next,
                           const uint8_t *further) {
    const uint8_t *u = tags + place[PLACE_FRONT], *heads = u + 4 * TAG_DEGREE;
    const uint8_t *ahead = next ? tags + next[PLACE_FRONT] : NULL;
    uint32_t window[SLOT_BYTES / SLOT_HEAD_BYTES] = {slot_window(u, probe, 0, ahead)};
    for (size_t slot = 0; next && slot < (size_t)next[PLACE_SLOTS]; slot += SLOT_LINE_WORDS) {
        prefetch(ahead + 4 * TAG_DEGREE + SLOT_HEAD_BYTES * slot);
    }
    size_t known = 1;
    for (size_t group = 0; group < (size_t)place[PLACE_SLOTS]; group += U32_LANES) {
        if (!heads_near(heads + SLOT_HEAD_BYTES * group, window[0])) {
            continue;
        }
        for (size_t slot = group; slot < group + U32_LANES; slot++) {
            const uint8_t *back = tags + place[PLACE_BACK] + SLOT_BACK_BYTES * slot;
            int distance = slot_distance(heads + SLOT_HEAD_BYTES * slot, window[0]);
            for (size_t part = 1; part < SLOT_BYTES / SLOT_HEAD_BYTES && distance <= SLOT_MAX_DISTANCE; part++) {
                if (part == known) {
                    prefetch(back);
                    window[known++] = slot_window(u, probe, part * SLOT_HEAD_BYTES, further);
                }
                distance += slot_distance(back + SLOT_HEAD_BYTES * (part - 1), window[part]);
            }
            if (distance <= SLOT_MAX_DISTANCE) {
                return 1;
            }
        }
    }
    return 0;
}

static void slot_scan(const vs_slot_scan *scan, uint8_t *matches) {
    for (size_t tag = 0; tag < scan->tag_count; tag++) {
        const int32_t *place = scan->places + PLACE_INTS * tag;
        const int32_t *next = tag + 1 < scan->tag_count ? place + PLACE_INTS : NULL;
        const uint8_t *further = tag + 2 < scan->tag_count ? scan->tags + place[2 * PLACE_INTS + PLACE_FRONT] : NULL;
        for (size_t p = 0; p < scan->probe_count; p++) {
            int match =
                slot_tag(scan->tags, place, scan->probes + p * SLOT_PROBE_LENGTH, p == 0 ? next : NULL, further);
            matches[p * scan->tag_count + tag] = (uint8_t)match;
        }
    }
}
