package org.veilsearch.service.internal.collection;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.SchedulingConfigurer;
import org.springframework.scheduling.config.FixedDelayTask;
import org.springframework.scheduling.config.ScheduledTaskRegistrar;
import org.springframework.stereotype.Component;
import org.veilsearch.service.internal.access.Throttle;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.Leases;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.document.DocumentPacker;
import org.veilsearch.service.internal.kind.Kinds;
import org.veilsearch.service.internal.settings.Settings;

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
    private final Catalog catalog;
    private final Throttle throttle;
    private final Counter failures;

    Maintenance(
            CollectionTable collections,
            Kinds kinds,
            Leases leases,
            DocumentPacker packer,
            Blobs blobs,
            Settings settings,
            Catalog catalog,
            Throttle throttle,
            MeterRegistry meters) {
        this.catalog = catalog;
        this.throttle = throttle;
        this.failures = meters.counter("veilsearch.maintenance.failures");
        this.collections = collections;
        this.kinds = kinds;
        this.leases = leases;
        this.packer = packer;
        this.blobs = blobs;
        this.interval = settings.maintenanceInterval();
    }

    @Override
    public void configureTasks(ScheduledTaskRegistrar tasks) {
        tasks.addFixedDelayTask(new FixedDelayTask(this::runInTurn, interval, interval));
        tasks.addFixedDelayTask(new FixedDelayTask(this::prepare, interval, interval));
    }

    /** It has a thread of its own, so that reclaiming never waits for it. */
    public void prepare() {
        for (StoredCollection collection : collections.all()) {
            attempt(
                    "The collection '" + collection.name() + "' cannot be prepared for searches",
                    () -> kinds.of(collection.scheme()).prepare(collection));
        }
    }

    /** Does all of it now. */
    public void run() {
        run(true);
    }

    private void runInTurn() {
        long now = catalog.now();
        attempt(
                "The catalog cannot be maintained",
                () -> run(catalog.writeAlone(
                                "UPDATE duty SET taken_until = ? WHERE name = 'repack' AND taken_until <= ?",
                                now + interval.toMillis(),
                                now)
                        == 1));
    }

    private void run(boolean repack) {
        throttle.forgetIdle();
        leases.reclaim();
        attempt("The catalog's log cannot be emptied yet", catalog::emptyLog);
        for (StoredCollection collection : repack ? collections.all() : List.<StoredCollection>of()) {
            attempt("The collection '" + collection.name() + "' cannot be repacked", () -> repack(collection));
        }
        blobs.reclaim();
        Set<String> ids = collections.all().stream().map(StoredCollection::id).collect(Collectors.toSet());
        kinds.all()
                .forEach(kind -> attempt(
                        "What was derived from a dropped collection cannot be deleted yet", () -> kind.keepOnly(ids)));
    }

    private void attempt(String otherwise, Step step) {
        try {
            step.run();
        } catch (IOException | RuntimeException e) {
            failures.increment();
            LOG.warn("{}: {}", otherwise, e.getMessage());
        }
    }

    private interface Step {
        void run() throws IOException;
    }

    synchronized void repack(StoredCollection collection) throws IOException {
        kinds.of(collection.scheme()).maintain(collection);
        packer.repack(collection);
    }
}
