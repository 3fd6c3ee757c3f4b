/* The JNI entry points of NativeTags.java, whose callers have checked every length and offset. */
#include "../bridge.h"

#include "tags.h"

#define KERNEL(name) JNICALL Java_org_veilsearch_core_internal_tags_NativeTags_##name

JNIEXPORT void KERNEL(pointFold)(JNIEnv *env, jclass type, jint form, jarray sums, jint runs, jarray stream,
                                 jarray factors) {
    const vs_tag_kernels *kernels = VS_FORM_OF(vs_tags, form);
    WITH_PINNED(kernels->point_fold(p.data[0], (size_t)runs, p.data[1], p.data[2]), sums, stream, factors);
}

JNIEXPORT void KERNEL(slotScan)(JNIEnv *env, jclass type, jint form, jarray matches, jobject tags, jarray places,
                                jint tag_count, jobject probes, jint probe_count) {
    const vs_tag_kernels *kernels = VS_FORM_OF(vs_tags, form);
    vs_slot_scan scan = {
        .tags = buffer_address(env, tags),
        .tag_count = (size_t)tag_count,
        .probes = buffer_address(env, probes),
        .probe_count = (size_t)probe_count,
    };
    WITH_PINNED((scan.places = p.data[1], kernels->slot_scan(&scan, p.data[0])), matches, places);
}
