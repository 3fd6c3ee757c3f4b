/** The commands, and what they share: the terminal, the user's folder, and the files that arguments name. */
@NullMarked
package org.veilsearch.cli.internal;

import org.jspecify.annotations.NullMarked;
