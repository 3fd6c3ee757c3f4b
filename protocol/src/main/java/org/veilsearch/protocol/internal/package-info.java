/**
 * The messages that the service and its clients share. Their bytes and JSON are stable; these classes may change in
 * any release.
 */
@NullMarked
package org.veilsearch.protocol.internal;

import org.jspecify.annotations.NullMarked;
