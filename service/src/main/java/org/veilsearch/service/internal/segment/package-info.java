@NullMarked
package org.veilsearch.service.internal.segment;

import org.jspecify.annotations.NullMarked;
