@NullMarked
package org.veilsearch.service.internal.compact;

import org.jspecify.annotations.NullMarked;
