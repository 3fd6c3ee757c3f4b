package org.veilsearch.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.test.context.ContextConfigurationAttributes;
import org.springframework.test.context.ContextCustomizer;
import org.springframework.test.context.ContextCustomizerFactory;
import org.springframework.test.context.MergedContextConfiguration;
import org.springframework.test.context.TestContextAnnotationUtils;
import org.veilsearch.sdk.MasterKey;
import org.veilsearch.sdk.TenantKeys;

/** Points the context of a {@link VeilsearchTest} at a service of its own. */
final class SpringSupport implements ContextCustomizerFactory {
    @Override
    public @Nullable ContextCustomizer createContextCustomizer(
            Class<?> testClass, List<ContextConfigurationAttributes> attributes) {
        return TestContextAnnotationUtils.hasAnnotation(testClass, VeilsearchTest.class) ? new WithService() : null;
    }

    /** All are equal, so Spring can reuse a context for several test classes. */
    private record WithService() implements ContextCustomizer {
        @Override
        public void customizeContext(ConfigurableApplicationContext context, MergedContextConfiguration configuration) {
            TestService service = TestService.start();
            context.getEnvironment()
                    .getPropertySources()
                    .addFirst(new MapPropertySource(
                            "veilsearch-test",
                            Map.of(
                                    "veilsearch.url",
                                    service.address().toString(),
                                    "veilsearch.token",
                                    new String(service.token().expose(), UTF_8),
                                    "veilsearch.state-folder",
                                    service.stateFolder().toString(),
                                    "veilsearch.token-file",
                                    "",
                                    "veilsearch.ssl-bundle",
                                    "")));
            // The first bean is the last to be closed.
            register(context, TestService.class, () -> service).setDestroyMethodName("close");
            register(context, MasterKey.class, service::keyring);
            register(context, TenantKeys.class, service::tenantKeys);
        }

        private static <T> RootBeanDefinition register(
                ConfigurableApplicationContext context, Class<T> type, Supplier<T> bean) {
            RootBeanDefinition definition = new RootBeanDefinition(type, bean);
            definition.setPrimary(true);
            ((BeanDefinitionRegistry) context.getBeanFactory())
                    .registerBeanDefinition("veilsearchTest" + type.getSimpleName(), definition);
            return definition;
        }
    }
}
