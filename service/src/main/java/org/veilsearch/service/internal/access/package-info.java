/** Who calls and what they may do: tokens, roles, rates, quotas and the audit log. */
@NullMarked
package org.veilsearch.service.internal.access;

import org.jspecify.annotations.NullMarked;
