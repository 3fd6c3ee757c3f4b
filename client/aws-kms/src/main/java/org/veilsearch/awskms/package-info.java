/** Seals keyrings with a key of AWS KMS. With this library present, {@link org.veilsearch.sdk.Kms#of} reads {@code aws-kms://} URIs. */
@NullMarked
package org.veilsearch.awskms;

import org.jspecify.annotations.NullMarked;
