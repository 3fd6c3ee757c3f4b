/** Immutable bytes in files or in S3, from their upload to their deletion. */
@NullMarked
package org.veilsearch.service.internal.blob;

import org.jspecify.annotations.NullMarked;
