package org.veilsearch.testkit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives a test class a throwaway {@link TestService}.
 *
 * <p>In a plain JUnit test, a parameter can be that or a {@link org.veilsearch.sdk.Veilsearch} client of it, and the service
 * lasts as long as the class. In a Spring test, the starter's client uses it, whatever the application's properties say, and
 * it is a bean that lasts as long as the context.
 */
@Documented
@Inherited
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(JunitSupport.class)
public @interface VeilsearchTest {}
