/* The kernels of many-word tags. PointFold.java and SlotScan.java describe their inputs. */
#ifndef VS_TAGS_H
#define VS_TAGS_H

#include <stddef.h>
#include <stdint.h>

enum { TAG_DEGREE = 2048 };

typedef struct {
    const uint8_t *tags;
    const int32_t *places;
    size_t tag_count;
    const uint32_t *probes;
    size_t probe_count;
} vs_slot_scan;

typedef struct {
    /* Writes one more value than there are runs: 0 unless the stream has a value to skip. */
    void (*point_fold)(uint64_t *sums, size_t runs, const uint8_t *stream, const uint64_t *factors);
    void (*slot_scan)(const vs_slot_scan *scan, uint8_t *matches);
} vs_tag_kernels;

extern const vs_tag_kernels vs_tags_avx512, vs_tags_avx2, vs_tags_neon, vs_tags_portable;

#endif
