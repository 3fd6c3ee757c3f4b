@NullMarked
package org.veilsearch.service.internal.document;

import org.jspecify.annotations.NullMarked;
