/** What the operator has set. */
@NullMarked
package org.veilsearch.service.internal.settings;

import org.jspecify.annotations.NullMarked;
