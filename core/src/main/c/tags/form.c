/* The kernels of many-word tags, compiled once for each form. */
#include "../form.h"

#include "tags.h"

#include "lanes.h"
#include "point_fold.h"
#include "slot_scan.h"

const vs_tag_kernels VS_FORM(vs_tags) = {.point_fold = point_fold, .slot_scan = slot_scan};
