@NullMarked
package org.veilsearch.cli.internal;

import org.jspecify.annotations.NullMarked;
