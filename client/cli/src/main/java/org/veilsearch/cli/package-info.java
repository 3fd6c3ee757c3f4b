/** The {@code veilsearch} command. Its commands and flags are stable; its classes may change in any release. */
@NullMarked
package org.veilsearch.cli;

import org.jspecify.annotations.NullMarked;
