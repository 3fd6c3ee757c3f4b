/** Sealed documents: how they arrive, lie in packs, are read and are repacked. */
@NullMarked
package org.veilsearch.service.internal.document;

import org.jspecify.annotations.NullMarked;
