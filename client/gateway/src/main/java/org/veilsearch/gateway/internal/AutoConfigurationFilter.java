package org.veilsearch.gateway.internal;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;
import org.springframework.context.EnvironmentAware;
import org.springframework.core.env.Environment;

/** The gateway shares a class path with the service, whose database and security it must not start. */
public final class AutoConfigurationFilter implements AutoConfigurationImportFilter, EnvironmentAware {
    private static final Pattern UNWANTED =
            Pattern.compile("\\.(security|jdbc|flyway|transaction|actuate|health|micrometer|metrics|veilsearch)\\.");

    private boolean inGateway;

    @Override
    public void setEnvironment(Environment environment) {
        inGateway = Gateway.NAME.equals(environment.getProperty("spring.config.name"));
    }

    @Override
    public boolean[] match(@Nullable String[] classes, AutoConfigurationMetadata metadata) {
        boolean[] wanted = new boolean[classes.length];
        for (int i = 0; i < classes.length; i++) {
            String name = classes[i];
            wanted[i] = !inGateway || (name != null && !UNWANTED.matcher(name).find());
        }
        return wanted;
    }
}
