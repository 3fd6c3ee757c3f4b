/** The entry of the standalone jar. */
@NullMarked
package org.veilsearch.service.internal.standalone;

import org.jspecify.annotations.NullMarked;
