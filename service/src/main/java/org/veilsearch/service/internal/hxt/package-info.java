@NullMarked
package org.veilsearch.service.internal.hxt;

import org.jspecify.annotations.NullMarked;
