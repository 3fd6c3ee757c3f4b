/* Batches of SHA-256 and AES-256, compiled once for each form. */
#include "form.h"
#include "batch.h"

#if defined(VS_FORM_AVX512) || defined(VS_FORM_AVX2)
#include "sha256.h"
#include "aes256.h"

const vs_batch VS_FORM(vs_batch) = {sha256, aes256};
#else
const vs_batch VS_FORM(vs_batch) = {NULL, NULL};
#endif
