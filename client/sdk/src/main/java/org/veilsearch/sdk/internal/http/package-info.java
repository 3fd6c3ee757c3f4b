@NullMarked
package org.veilsearch.sdk.internal.http;

import org.jspecify.annotations.NullMarked;
