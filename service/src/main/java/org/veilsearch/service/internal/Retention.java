package org.veilsearch.service.internal;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How long the service keeps what is not live.
 *
 * @param lease how long after a writer's last upload it may still commit
 * @param grace how long readers have to finish with something released
 * @param maintenanceInterval the pause between rounds of reclaiming and repacking
 */
@ConfigurationProperties("veilsearch")
public record Retention(
        @DefaultValue("24h") Duration lease,
        @DefaultValue("1h") Duration grace,
        @DefaultValue("1m") Duration maintenanceInterval) {}
