/** The one part of the starter that must be compiled against Spring Boot 3. */
@NullMarked
package org.veilsearch.starter.boot3.internal;

import org.jspecify.annotations.NullMarked;
