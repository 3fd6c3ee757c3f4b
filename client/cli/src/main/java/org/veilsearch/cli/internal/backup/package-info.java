/** Copies a running service's catalog and blobs into a folder, and puts such a copy back on a service. */
@NullMarked
package org.veilsearch.cli.internal.backup;

import org.jspecify.annotations.NullMarked;
