@NullMarked
package org.veilsearch.service.internal.blob;

import org.jspecify.annotations.NullMarked;
