/** What the service and the gateway share as web servers: their start-up and their error answers. */
@NullMarked
package org.veilsearch.web.internal;

import org.jspecify.annotations.NullMarked;
