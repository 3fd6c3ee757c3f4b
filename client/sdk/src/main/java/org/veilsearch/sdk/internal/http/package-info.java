/** The service's routes, and the HTTP that reaches them. */
@NullMarked
package org.veilsearch.sdk.internal.http;

import org.jspecify.annotations.NullMarked;
