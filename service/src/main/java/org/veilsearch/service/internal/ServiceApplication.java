package org.veilsearch.service.internal;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.web.context.support.StandardServletEnvironment;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.service.internal.access.AdminToken;
import org.veilsearch.service.internal.settings.DataFolder;
import org.veilsearch.service.internal.settings.MissingPrefix;
import org.veilsearch.service.internal.settings.Settings;

/** Puts the service together. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(Settings.class)
public class ServiceApplication {
    public static SpringApplicationBuilder builder(Path data, SecretBytes adminToken, Map<String, String> settings) {
        MissingPrefix.refuse(settings.keySet());
        try {
            DurableFiles.createPrivateFolder(data);
        } catch (IOException e) {
            throw new VeilsearchException(
                    "The data folder cannot be made: " + DurableFiles.reason(e) + "; choose another", e);
        }
        StandardServletEnvironment environment = new StandardServletEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("settings", new HashMap<>(settings)));
        return new SpringApplicationBuilder(ServiceApplication.class)
                .main(ServiceApplication.class)
                // Its own name keeps out the application.properties of whatever folder it is started in.
                .properties("spring.config.name=veilsearch-service")
                .environment(environment)
                .initializers(context -> {
                    context.getBeanFactory().registerSingleton("dataFolder", new DataFolder(data.toAbsolutePath()));
                    context.getBeanFactory().registerSingleton("adminToken", new AdminToken(adminToken));
                });
    }

    public static URI address(ConfigurableApplicationContext context) {
        Environment environment = context.getEnvironment();
        try {
            return new URI(
                    environment.containsProperty("server.ssl.bundle")
                                    || environment.containsProperty("server.ssl.key-store")
                                    || environment.containsProperty("server.ssl.certificate")
                            ? "https"
                            : "http",
                    null,
                    environment.getRequiredProperty("server.address"),
                    environment.getRequiredProperty("local.server.port", Integer.class),
                    null,
                    null,
                    null);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }
}
