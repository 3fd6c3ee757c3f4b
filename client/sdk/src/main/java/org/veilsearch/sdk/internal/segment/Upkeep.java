package org.veilsearch.sdk.internal.segment;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.sdk.internal.access.Access;

/**
 * What a writer does after a write: it migrates segments of another format, erases removed documents and merges. While
 * its client stays open, it also comes back for the removals that were not yet due.
 */
final class Upkeep {
    private static final Logger LOG = LoggerFactory.getLogger(Upkeep.class);

    /** An erasure that failed, or that another thread was to do, is looked at again after this long. */
    private static final Duration LEAST_WAIT = Duration.ofMinutes(10);

    private final Access access;
    private final SegmentFormat format;
    private final ManifestLog log;
    private final Timing timing;

    /** One thread merges for all. */
    private final Semaphore merging = new Semaphore(1);

    private final AtomicBoolean scheduled = new AtomicBoolean();

    Upkeep(Access access, SegmentFormat format, ManifestLog log, Timing timing) {
        this.access = access;
        this.format = format;
        this.log = log;
        this.timing = timing;
    }

    Optional<String> afterWrite() {
        return afterWrite(false);
    }

    /**
     * The write is durable by now, so a failure here must not look like its failure. Returns a warning.
     *
     * @param busy whether several threads shared the write
     */
    Optional<String> afterWrite(boolean busy) {
        if (!merging.tryAcquire()) {
            return Optional.empty();
        }
        try {
            if (!next(log.held().segments(), busy).isEmpty()) {
                new Merger(access, format, log).mergeAll(segments -> next(segments, busy), made -> {});
            }
            return Optional.empty();
        } catch (VeilsearchException e) {
            LOG.warn(
                    "The segments of '{}' could not be merged: {}",
                    access.profile().name(),
                    e.getMessage());
            return Optional.of("Everything is stored, but segments could not be merged: " + e.getMessage());
        } finally {
            merging.release();
            scheduleErasure();
        }
    }

    /**
     * Rewrites each segment that holds a document which is removed by now, or is of another format. It leaves later
     * removals alone, or it would never end while they go on. Another writer's merge keeps the time of those that it
     * carries over.
     */
    void purge() {
        Instant latest = log.refresh().segments().stream()
                .filter(each -> !each.removed().isEmpty())
                .map(Segment::removedSince)
                .max(Comparator.naturalOrder())
                .orElse(Instant.MIN);
        Set<ObjectId> made = new HashSet<>();
        new Merger(access, format, log)
                .mergeAll(
                        segments -> segments.stream()
                                .filter(each -> !made.contains(each.id()))
                                .filter(each -> format.isOutdated(each)
                                        || (!each.removed().isEmpty()
                                                && !each.removedSince().isAfter(latest)))
                                .limit(1)
                                .toList(),
                        segment -> made.add(segment.id()));
    }

    private List<Segment> next(List<Segment> segments, boolean busy) {
        return segments.stream()
                .filter(format::isOutdated)
                .findFirst()
                .map(List::of)
                .orElseGet(() -> MergePolicy.next(segments, format.capacity(), timing.now(), busy));
    }

    private void scheduleErasure() {
        Optional<Instant> due = log.held().segments().stream()
                .flatMap(segment -> MergePolicy.erasureDue(segment).stream())
                .min(Comparator.naturalOrder());
        if (due.isPresent() && scheduled.compareAndSet(false, true)) {
            Duration wait = Duration.between(timing.now(), due.get());
            timing.after(
                    wait.compareTo(LEAST_WAIT) < 0 ? LEAST_WAIT : wait,
                    access.local().whileOpen(() -> {
                        scheduled.set(false);
                        afterWrite();
                    }));
        }
    }
}
