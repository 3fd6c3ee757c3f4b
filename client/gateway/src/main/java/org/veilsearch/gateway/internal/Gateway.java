package org.veilsearch.gateway.internal;

import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.web.context.support.StandardServletEnvironment;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;

/** A running gateway. */
public final class Gateway implements AutoCloseable {
    private final ConfigurableApplicationContext context;

    private Gateway(ConfigurableApplicationContext context) {
        this.context = context;
    }

    /**
     * Returns when it answers.
     *
     * @param tokenFile where it keeps the hashes of the limited tokens that it issues
     * @param settings Spring properties
     */
    public static Gateway start(Library library, SecretBytes mainToken, Path tokenFile, Map<String, String> settings) {
        GatewayTokens tokens = new GatewayTokens(mainToken, tokenFile);
        StandardServletEnvironment environment = new StandardServletEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("settings", new HashMap<>(settings)));
        try {
            return new Gateway(new SpringApplicationBuilder(Application.class)
                    .main(Application.class)
                    .properties("spring.config.name=veilsearch-gateway")
                    .environment(environment)
                    .initializers(context -> {
                        context.getBeanFactory().registerSingleton("library", library);
                        context.getBeanFactory().registerSingleton("tokens", tokens);
                    })
                    .run());
        } catch (RuntimeException e) {
            PortInUseException.ifCausedBy(e, PortInUseException.class, busy -> {
                throw new VeilsearchException(
                        "Port " + busy.getPort() + " is in use; stop what listens there, or choose another port", e);
            });
            if (NestedExceptionUtils.getMostSpecificCause(e)
                    instanceof UnboundConfigurationPropertiesException unknown) {
                throw new VeilsearchException(
                        "There is no setting "
                                + unknown.getUnboundProperties()
                                        .iterator()
                                        .next()
                                        .getName()
                                + "; the gateway has veilsearch.gateway.upload-size and veilsearch.gateway.hosts",
                        e);
            }
            throw new VeilsearchException(
                    "The gateway cannot start: "
                            + NestedExceptionUtils.getMostSpecificCause(e).getMessage() + "; check its settings",
                    e);
        }
    }

    public URI address() {
        Environment environment = context.getEnvironment();
        boolean tls = Stream.of("bundle", "key-store", "certificate")
                .anyMatch(key -> environment.containsProperty("server.ssl." + key));
        String host = environment.getRequiredProperty("server.address");
        return URI.create((tls ? "https://" : "http://") + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + environment.getRequiredProperty("local.server.port"));
    }

    @Override
    public void close() {
        context.close();
    }

    @SpringBootApplication(proxyBeanMethods = false)
    @EnableConfigurationProperties(GatewayLimits.class)
    static class Application {
        @Bean
        OpenAPI api() {
            return new OpenAPI()
                    .info(new Info()
                            .title("Veilsearch gateway")
                            .version("1")
                            .description("Errors are RFC 9457 problem details, with a `code`."))
                    .components(new Components()
                            .addSecuritySchemes(
                                    "token",
                                    new SecurityScheme()
                                            .type(SecurityScheme.Type.HTTP)
                                            .scheme("bearer")))
                    .addSecurityItem(new SecurityRequirement().addList("token"));
        }
    }
}
