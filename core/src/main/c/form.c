/* Compiled once for each form. The kernels are written once, over the vector operations of a simd_*.h header. */
#include "form.h"

#include "ntt.h"
#include "wide_ntt.h"
#include "gadget.h"
#include "montgomery.h"
#include "fft.h"
#include "window_scan.h"
#include "ngs.h"
#include "ngs_blocks.h"
#include "row_sum.h"

const vs_kernels VS_FORM(vs) = {
    .ntt_forward = ntt_forward,
    .ntt_inverse = ntt_inverse,
    .ntt_multiply = ntt_multiply,
    .wide_forward = wide_forward,
    .wide_inverse = wide_inverse,
    .wide_multiply = wide_multiply,
    .gadget_product = gadget_product,
    .montgomery_run = montgomery_run,
    .fft_forward = fft_forward,
    .fft_inverse = fft_inverse,
    .fft_multiply = fft_multiply,
    .window_scan = window_scan,
    .ngs_product = ngs_product,
    .ngs_rotate = ngs_rotate,
    .ngs_rotate_blocks = ngs_rotate_blocks,
    .row_sum = row_sum,
};
