/** Folds, stems and shortens single words. This package depends on no other of the SDK. */
@NullMarked
package org.veilsearch.sdk.internal.language;

import org.jspecify.annotations.NullMarked;
