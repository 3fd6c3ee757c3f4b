@NullMarked
package org.veilsearch.service.internal.ranked;

import org.jspecify.annotations.NullMarked;
