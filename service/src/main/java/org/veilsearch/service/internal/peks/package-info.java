@NullMarked
package org.veilsearch.service.internal.peks;

import org.jspecify.annotations.NullMarked;
