/* The compression function of SHA-256 on plain vectors. The state is eight vectors, with a lane for each message. */
static void start_lanes(words *state) {
    for (int i = 0; i < 8; i++) {
        state[i] = (words)u32_all(FIRST_STATE[i]);
    }
}

VS_INLINE words rotated(words x, int bits) { return x >> bits | x << (32 - bits); }

/* It overwrites the block with its schedule. */
static void compress(words *state, words *block) {
    words v[8];
    memcpy(v, state, sizeof v);
    for (int first = 0; first < 64; first += 16) {
        _Pragma("GCC unroll 16") for (int t = 0; t < 16; t++) {
            if (first) {
                words far = block[(t + 1) & 15], near = block[(t + 14) & 15];
                block[t] += (rotated(far, 7) ^ rotated(far, 18) ^ far >> 3) + block[(t + 9) & 15] +
                            (rotated(near, 17) ^ rotated(near, 19) ^ near >> 10);
            }
            /* The names move on by one in each round, and the values stay where they are. */
            words a = v[(0 - t) & 7], b = v[(1 - t) & 7], c = v[(2 - t) & 7];
            words e = v[(4 - t) & 7], f = v[(5 - t) & 7], g = v[(6 - t) & 7];
            words sum = v[(7 - t) & 7] + ROUND_CONSTANTS[first + t] + block[t] + (g ^ (e & (f ^ g))) +
                        (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25));
            v[(3 - t) & 7] += sum;
            v[(7 - t) & 7] = sum + ((a & b) | (c & (a | b))) + (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22));
        }
    }
    for (int i = 0; i < 8; i++) {
        state[i] += v[i];
    }
}

VS_INLINE words byte_swapped(words x) { return (rotated(x, 8) & 0xff00ff00) | (rotated(x, 24) & 0x00ff00ff); }

/* Turns one block for each lane into 16 vectors of big-endian words. Each round of unzips moves one bit of an index. */
static void compress_lanes(words *state, uint8_t (*blocks)[BLOCK_BYTES]) {
    u32v rows[16];
    VS_UNROLLED for (int i = 0; i < 16; i++) { rows[i] = u32_load((const uint32_t *)blocks + i * U32_LANES); }
    VS_UNROLLED for (int round = 0; round < 4; round++) {
        u32v next[16];
        VS_UNROLLED for (int i = 0; i < 8; i++) {
            next[i] = rows[2 * i], next[8 + i] = rows[2 * i + 1];
            u32_unzip(next + i, next + 8 + i);
        }
        memcpy(rows, next, sizeof rows);
    }
    words block[16];
    VS_UNROLLED for (int i = 0; i < 16; i++) { block[i] = byte_swapped((words)rows[i]); }
    compress(state, block);
}

/* The reverse of the turn in compress_lanes, for the eight words of a state. */
static void finish_lanes(uint8_t (*digests)[DIGEST_BYTES], const words *state) {
    u32v rows[8];
    VS_UNROLLED for (int i = 0; i < 8; i++) { rows[i] = (u32v)byte_swapped(state[i]); }
    VS_UNROLLED for (int round = 0; round < 3; round++) {
        u32v next[8];
        VS_UNROLLED for (int i = 0; i < 4; i++) {
            next[2 * i] = rows[i], next[2 * i + 1] = rows[4 + i];
            u32_zip(next + 2 * i, next + 2 * i + 1);
        }
        memcpy(rows, next, sizeof rows);
    }
    memcpy(digests, rows, sizeof rows);
}
