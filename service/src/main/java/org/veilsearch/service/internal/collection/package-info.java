@NullMarked
package org.veilsearch.service.internal.collection;

import org.jspecify.annotations.NullMarked;
