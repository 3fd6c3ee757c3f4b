/* Sums of rows times small factors, which is a key switch. The compiler vectorises them for each form. */

/* A run of rows stays in the cache while every sum of the batch takes its share. */
enum { ROW_RUN = 128, ROWS_AT_ONCE = 4 };

/* Lists the rows of a run that have a factor, then pads the list with row 0 times 0. Returns the unpadded length. */
static inline size_t rows_in_use(size_t *rows, uint32_t *weights, const int8_t *factors, size_t first, size_t end) {
    size_t used = 0;
    for (size_t row = first; row < end; row++) {
        rows[used] = row;
        weights[used] = (uint32_t)factors[row];
        used += factors[row] != 0;
    }
    for (size_t i = used; i < used + 2 * ROWS_AT_ONCE; i++) {
        rows[i] = weights[i] = 0;
    }
    return used;
}

#define ROW_SUM(name, word)                                                                                            \
    static inline void name##_four(word *restrict sum, const word *restrict table, size_t width, const size_t *rows,   \
                                   const uint32_t *w) {                                                                \
        const word *a = table + rows[0] * width, *b = table + rows[1] * width;                                         \
        const word *c = table + rows[2] * width, *d = table + rows[3] * width;                                         \
        for (size_t line = 0; line < width; line += VS_ROW_ALIGNMENT / sizeof(word)) {                                 \
            for (size_t next = ROWS_AT_ONCE; next < 2 * ROWS_AT_ONCE; next++) {                                        \
                prefetch((const uint8_t *)(table + rows[next] * width + line));                                        \
            }                                                                                                          \
        }                                                                                                              \
        for (size_t i = 0; i < width; i++) {                                                                           \
            sum[i] = (word)(sum[i] + w[0] * a[i] + w[1] * b[i] + w[2] * c[i] + w[3] * d[i]);                           \
        }                                                                                                              \
    }                                                                                                                  \
                                                                                                                       \
    static void name(word *sums, const int8_t *factors, size_t count, const vs_rows *table) {                          \
        size_t rows[ROW_RUN + 2 * ROWS_AT_ONCE];                                                                       \
        uint32_t weights[ROW_RUN + 2 * ROWS_AT_ONCE];                                                                  \
        for (size_t first = 0; first < table->height; first += ROW_RUN) {                                              \
            size_t end = first + ROW_RUN < table->height ? first + ROW_RUN : table->height;                            \
            for (size_t k = 0; k < count; k++) {                                                                       \
                size_t used = rows_in_use(rows, weights, factors + k * table->height, first, end);                     \
                for (size_t i = 0; i < used; i += ROWS_AT_ONCE) {                                                      \
                    name##_four(sums + k * table->width, table->words, table->width, rows + i, weights + i);           \
                }                                                                                                      \
            }                                                                                                          \
        }                                                                                                              \
    }

ROW_SUM(row_sum_narrow, uint16_t)
ROW_SUM(row_sum_wide, uint32_t)

static void row_sum(void *sums, const int8_t *factors, size_t count, const vs_rows *table) {
    if (table->word_bytes == sizeof(uint16_t)) {
        row_sum_narrow(sums, factors, count, table);
    } else {
        row_sum_wide(sums, factors, count, table);
    }
}
