package org.veilsearch.gateway.internal;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Has {@link TokenCheck} keep limited tokens out of routes that name a collection. What these routes give away, such as a
 * grant, would outlast the limited token.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@interface MainTokenOnly {}
