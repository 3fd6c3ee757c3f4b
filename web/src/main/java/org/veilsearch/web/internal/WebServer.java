package org.veilsearch.web.internal;

import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.web.context.support.StandardServletEnvironment;

/** A running service or gateway. */
public record WebServer(ConfigurableApplicationContext context) implements AutoCloseable {
    /**
     * Prepares a server, which {@code run()} then starts.
     *
     * @param name the name of the server's own properties file, which keeps out any {@code application.properties} of the folder
     *     that it is started in
     * @param settings Spring properties, which override all others
     * @param beans what the application needs from its caller
     */
    public static SpringApplicationBuilder builder(
            Class<?> application, String name, Map<String, String> settings, Object... beans) {
        StandardServletEnvironment environment = new StandardServletEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("settings", new HashMap<>(settings)));
        return new SpringApplicationBuilder(application)
                .main(application)
                .properties("spring.config.name=" + name)
                .environment(environment)
                .initializers(context -> {
                    context.getBeanFactory().registerSingleton("refusedBodies", new RefusedBodies());
                    for (Object bean : beans) {
                        context.getBeanFactory()
                                .registerSingleton(bean.getClass().getName(), bean);
                    }
                });
    }

    /** Where the server listens. */
    public URI address() {
        Environment environment = context.getEnvironment();
        boolean tls = environment.getProperty("server.ssl.enabled", Boolean.class, true)
                && Stream.of("bundle", "key-store", "certificate")
                        .anyMatch(key -> environment.containsProperty("server.ssl." + key));
        String host = environment.getRequiredProperty("server.address");
        boolean bareIpv6 = host.contains(":") && !host.startsWith("[");
        return URI.create((tls ? "https://" : "http://") + (bareIpv6 ? "[" + host + "]" : host) + ":"
                + environment.getRequiredProperty("local.server.port"));
    }

    /** Lets running requests finish, and stops the server. */
    @Override
    public void close() {
        context.close();
    }
}
