/** A throwaway service and keyring for an application's tests. Start at {@link org.veilsearch.testkit.VeilsearchTest}. */
@NullMarked
package org.veilsearch.testkit;

import org.jspecify.annotations.NullMarked;
