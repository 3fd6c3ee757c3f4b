/** Backups that do not depend on the kind of store, taken and restored while the service runs. */
@NullMarked
package org.veilsearch.service.internal.backup;

import org.jspecify.annotations.NullMarked;
