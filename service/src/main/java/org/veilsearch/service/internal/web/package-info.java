@NullMarked
package org.veilsearch.service.internal.web;

import org.jspecify.annotations.NullMarked;
