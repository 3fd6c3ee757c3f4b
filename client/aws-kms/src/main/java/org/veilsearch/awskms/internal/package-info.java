/** Sets the AWS SDK up for a key that a URI names. */
@NullMarked
package org.veilsearch.awskms.internal;

import org.jspecify.annotations.NullMarked;
