/** Spring Boot auto-configuration: a {@link org.veilsearch.sdk.Veilsearch} bean and its health, from {@code veilsearch.*}. */
@NullMarked
package org.veilsearch.starter;

import org.jspecify.annotations.NullMarked;
