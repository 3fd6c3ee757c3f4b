package org.veilsearch.service.internal.collection;

import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.SchedulingConfigurer;
import org.springframework.scheduling.config.FixedDelayTask;
import org.springframework.scheduling.config.ScheduledTaskRegistrar;
import org.springframework.stereotype.Component;
import org.veilsearch.service.internal.Retention;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.Leases;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.document.DocumentPacker;

/** The background work: reclaiming what is dead, and packing what is small. */
@Component
@EnableScheduling
public final class Maintenance implements SchedulingConfigurer {
    private static final Logger LOG = LoggerFactory.getLogger(Maintenance.class);

    private final CollectionTable collections;
    private final Kinds kinds;
    private final Leases leases;
    private final DocumentPacker packer;
    private final Blobs blobs;
    private final Duration interval;

    Maintenance(
            CollectionTable collections,
            Kinds kinds,
            Leases leases,
            DocumentPacker packer,
            Blobs blobs,
            Retention retention) {
        this.collections = collections;
        this.kinds = kinds;
        this.leases = leases;
        this.packer = packer;
        this.blobs = blobs;
        this.interval = retention.maintenanceInterval();
    }

    @Override
    public void configureTasks(ScheduledTaskRegistrar tasks) {
        tasks.addFixedDelayTask(new FixedDelayTask(this::run, interval, interval));
        tasks.addFixedDelayTask(new FixedDelayTask(this::prepare, interval, interval));
    }

    /** It has a thread of its own, so that reclaiming never waits for it. */
    public void prepare() {
        for (StoredCollection collection : collections.all()) {
            try {
                kinds.of(collection.scheme()).prepare(collection);
            } catch (RuntimeException e) {
                LOG.warn("The collection '{}' cannot be prepared for searches: {}", collection.name(), e.getMessage());
            }
        }
    }

    public void run() {
        leases.reclaim();
        for (StoredCollection collection : collections.all()) {
            try {
                repack(collection);
            } catch (IOException | RuntimeException e) {
                LOG.warn("The collection '{}' cannot be repacked: {}", collection.name(), e.getMessage());
            }
        }
        blobs.reclaim();
        Set<String> ids = collections.all().stream().map(StoredCollection::id).collect(Collectors.toSet());
        for (CollectionKind kind : kinds.all()) {
            try {
                kind.keepOnly(ids);
            } catch (IOException e) {
                LOG.warn("What was derived from a dropped collection cannot be deleted yet: {}", e.getMessage());
            }
        }
    }

    synchronized void repack(StoredCollection collection) throws IOException {
        kinds.of(collection.scheme()).maintain(collection);
        packer.repack(collection);
    }
}
