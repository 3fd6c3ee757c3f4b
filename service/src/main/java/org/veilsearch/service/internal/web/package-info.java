/** What all routes share: bounds on bodies and memory, error answers and the OpenAPI description. */
@NullMarked
package org.veilsearch.service.internal.web;

import org.jspecify.annotations.NullMarked;
