@NullMarked
package org.veilsearch.service.internal;

import org.jspecify.annotations.NullMarked;
