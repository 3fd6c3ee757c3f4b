package org.veilsearch.starter.boot3.internal;

import org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.veilsearch.core.Kernel;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.Veilsearch;

/** The client's health under Spring Boot 3. Under 4 these classes are absent, and the starter's own indicator applies. */
@AutoConfiguration
@ConditionalOnClass({HealthIndicator.class, ConditionalOnEnabledHealthIndicator.class})
@ConditionalOnBooleanProperty(name = "veilsearch.enabled", matchIfMissing = true)
public class HealthAutoConfiguration {
    @Bean
    @ConditionalOnMissingBean(name = "veilsearchHealthIndicator")
    @ConditionalOnEnabledHealthIndicator("veilsearch")
    HealthIndicator veilsearchHealthIndicator(Veilsearch client) {
        return () -> {
            try {
                client.ping();
                return Health.up().withDetail("kernel", Kernel.active()).build();
            } catch (ServiceException e) {
                return Health.down()
                        .withDetail("code", e.code())
                        .withDetail("problem", String.valueOf(e.getMessage()))
                        .build();
            }
        };
    }
}
