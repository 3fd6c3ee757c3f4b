/** The way of an add, for every scheme: read, admit, seal and upload, index, commit. */
@NullMarked
package org.veilsearch.sdk.internal.add;

import org.jspecify.annotations.NullMarked;
