/** The auto-configuration's classes. Only the properties and the beans are promised. */
@NullMarked
package org.veilsearch.starter.internal;

import org.jspecify.annotations.NullMarked;
