@NullMarked
package org.veilsearch.service.internal.catalog;

import org.jspecify.annotations.NullMarked;
