/* For a unit that is compiled once for each form: the form's vector operations, and the name of its table. */
#include "kernels.h"

#if defined(VS_FORM_AVX512)
#include "simd_avx512.h"
#define VS_FORM(prefix) prefix##_avx512
#elif defined(VS_FORM_AVX2)
#include "simd_avx2.h"
#define VS_FORM(prefix) prefix##_avx2
#elif defined(VS_FORM_NEON)
#include "simd_neon.h"
#define VS_FORM(prefix) prefix##_neon
#else
#include "simd_portable.h"
#define VS_FORM(prefix) prefix##_portable
#endif
