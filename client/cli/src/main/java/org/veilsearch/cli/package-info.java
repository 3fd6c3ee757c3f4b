/** The {@code veilsearch} command. Programs run it as a process, and call none of its classes. */
@NullMarked
package org.veilsearch.cli;

import org.jspecify.annotations.NullMarked;
