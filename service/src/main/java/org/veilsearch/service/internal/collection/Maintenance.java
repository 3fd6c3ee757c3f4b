package org.veilsearch.service.internal.collection;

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
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.Leases;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.document.DocumentPacker;
import org.veilsearch.service.internal.kind.CollectionKinds;
import org.veilsearch.service.internal.settings.Settings;

/** The background work: reclaiming what is dead, and packing what is small. */
@Component
@EnableScheduling
public record Maintenance(
        CollectionTable collections,
        CollectionKinds kinds,
        Leases leases,
        DocumentPacker packer,
        Blobs blobs,
        Settings settings,
        Catalog catalog,
        MeterRegistry meters)
        implements SchedulingConfigurer {
    private static final Logger LOG = LoggerFactory.getLogger(Maintenance.class);
    private static final String FAILURES = "veilsearch.maintenance.failures";

    /** Registers the counter, so that monitors see it at zero. */
    public Maintenance {
        meters.counter(FAILURES);
    }

    @Override
    public void configureTasks(ScheduledTaskRegistrar tasks) {
        Duration interval = settings.maintenanceInterval();
        tasks.addFixedDelayTask(new FixedDelayTask(this::runInTurn, interval, interval));
        tasks.addFixedDelayTask(new FixedDelayTask(this::prepare, interval, interval));
    }

    /** Prepares every collection for searches. This has a thread of its own, so that reclaiming never waits for it. */
    public void prepare() {
        for (StoredCollection collection : collections.all()) {
            attempt(
                    "The collection '" + collection.name() + "' cannot be prepared for searches",
                    () -> kinds.of(collection.scheme()).prepare(collection));
        }
    }

    /** Reclaims and repacks now, whichever replica's turn it is. */
    public void run() {
        run(true);
    }

    private void runInTurn() {
        long now = catalog.now();
        long until = now + settings.maintenanceInterval().toMillis();
        String takeTurn = "UPDATE duty SET taken_until = ? WHERE name = 'repack' AND taken_until <= ?";
        attempt("The catalog cannot be maintained", () -> run(catalog.writeAlone(takeTurn, until, now) == 1));
    }

    private void run(boolean repack) {

        leases.reclaim();
        attempt("The catalog's log cannot be emptied yet", catalog::emptyWriteAheadLog);
        for (StoredCollection collection : repack ? collections.all() : List.<StoredCollection>of()) {
            attempt("The collection '" + collection.name() + "' cannot be repacked", () -> repack(collection));
        }
        blobs.reclaim();
        Set<CollectionId> ids =
                collections.all().stream().map(StoredCollection::id).collect(Collectors.toSet());
        kinds.all()
                .forEach(kind -> attempt(
                        "What was derived from a dropped collection cannot be deleted yet", () -> kind.keepOnly(ids)));
    }

    private void attempt(String otherwise, Step step) {
        try {
            step.run();
        } catch (IOException | RuntimeException e) {
            meters.counter(FAILURES).increment();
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
