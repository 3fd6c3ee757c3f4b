@NullMarked
package org.veilsearch.service.internal.access;

import org.jspecify.annotations.NullMarked;
