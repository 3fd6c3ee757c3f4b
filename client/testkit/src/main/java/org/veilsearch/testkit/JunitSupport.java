package org.veilsearch.testkit;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;
import org.veilsearch.sdk.Veilsearch;

/** Starts a class's service when a parameter first needs it. It calls only what JUnit 5 and 6 both have. */
final class JunitSupport implements ParameterResolver, AfterAllCallback {
    private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(JunitSupport.class);
    private static final String SPRING = "org.springframework.test.context.junit.jupiter.SpringExtension";

    /** In a Spring test the service is the context's, and Spring injects it. */
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return (type == TestService.class || type == Veilsearch.class)
                && classesAround(context).noneMatch(JunitSupport::runsSpring);
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        TestService service = serviceIn(classesAround(context)
                .filter(each -> AnnotationSupport.isAnnotated(each.getRequiredTestClass(), VeilsearchTest.class))
                .reduce((inner, outer) -> outer)
                .orElseThrow());
        return parameter.getParameter().getType() == TestService.class ? service : service.client();
    }

    @Override
    public void afterAll(ExtensionContext context) {
        Optional.ofNullable(context.getStore(NAMESPACE).remove(TestService.class, TestService.class))
                .ifPresent(TestService::close);
    }

    private synchronized TestService serviceIn(ExtensionContext testClass) {
        ExtensionContext.Store store = testClass.getStore(NAMESPACE);
        TestService service = store.get(TestService.class, TestService.class);
        if (service == null) {
            service = TestService.start();
            store.put(TestService.class, service);
        }
        return service;
    }

    /** The test's class, and then those in which it is nested. */
    private static Stream<ExtensionContext> classesAround(ExtensionContext context) {
        return Stream.iterate(
                        Optional.of(context),
                        Optional::isPresent,
                        each -> each.orElseThrow().getParent())
                .map(Optional::orElseThrow)
                .filter(each ->
                        each.getElement().filter(Class.class::isInstance).isPresent());
    }

    private static boolean runsSpring(ExtensionContext testClass) {
        return AnnotationSupport.findRepeatableAnnotations(testClass.getRequiredTestClass(), ExtendWith.class).stream()
                .flatMap(each -> Arrays.stream(each.value()))
                .anyMatch(extension -> extension.getName().equals(SPRING));
    }
}
