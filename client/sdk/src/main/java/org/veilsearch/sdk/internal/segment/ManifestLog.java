package org.veilsearch.sdk.internal.segment;

import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.stream.Stream;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.state.Mark;

/** The succession of a collection's manifests: reading the newest, and committing the next. Thread-safe. */
final class ManifestLog {
    private static final int MAX_CONFLICTS = 200;
    private static final int MAX_PAUSE_MILLIS = 200;

    private final Access access;
    private final Timing timing;
    /** This client's own writers take turns, since all but one of a race would have to start again. */
    private final ReentrantLock committing = new ReentrantLock(true);

    private volatile Manifest newest = Manifest.EMPTY;

    /** The last that this client sent. Its readers may hear of it before its writer does, and need not verify it. */
    private volatile Manifest sent = Manifest.EMPTY;

    ManifestLog(Access access, Timing timing) {
        this.access = access;
        this.timing = timing;
    }

    /** Asks the service. */
    Manifest refresh() {
        Manifest held = newest;
        Mark known = access.local().read(Mark.MANIFEST);
        Messages.ManifestState state = access.api().manifest(held.mark().commit());
        Mark offered = new Mark(state.version(), state.commit());
        if (offered.equals(held.mark()) && offered.equals(known)) {
            return held;
        }
        Manifest current = Stream.of(held, newest, sent)
                .filter(each -> each.mark().equals(offered))
                .findFirst()
                .orElseGet(() -> state.version() == 0 ? Manifest.EMPTY : Manifest.open(state, access));
        adopt(held, known, current);
        return current;
    }

    /** The manifest as last seen, without asking. */
    Manifest held() {
        return newest;
    }

    /** Runs a reader on the newest state, and again on a newer one if the objects that it needs have been reclaimed. */
    <T> T read(Function<View, T> reader) {
        for (Manifest manifest = refresh(); ; ) {
            try {
                return inView(manifest, reader);
            } catch (ServiceException e) {
                manifest = newerOrFail(manifest, e);
            }
        }
    }

    /** Commits the edit, repeating it on the newest state until no other writer comes between. */
    <T> T commit(LeaseId lease, Function<Change, T> edit) {
        access.requireOwner();
        committing.lock();
        try {
            return commitAlone(lease, edit);
        } finally {
            committing.unlock();
        }
    }

    private <T> T commitAlone(LeaseId lease, Function<Change, T> edit) {
        Manifest base = refresh();
        for (int conflicts = 0; ; ) {
            try {
                return tryCommit(base, lease, edit);
            } catch (ServiceException e) {
                if (!CollectionApi.isRefusal(e, ErrorCode.VERSION_CONFLICT)) {
                    base = newerOrFail(base, e);
                } else if (++conflicts < MAX_CONFLICTS) {
                    UncheckedWaits.sleep(
                            ThreadLocalRandom.current().nextInt(Math.min(MAX_PAUSE_MILLIS, 10 * conflicts)));
                    base = refresh();
                } else {
                    throw e;
                }
            }
        }
    }

    /** Commits the same segments in the current epoch, unless the manifest is of that epoch or there is none. */
    void reseal() {
        Manifest manifest = refresh();
        if (manifest.mark().version() > 0
                && manifest.epoch() < access.owner().epochs().current().id().number()) {
            commit(LeaseId.random(), change -> {
                change.touch();
                return true;
            });
        }
    }

    /** The version of the service's manifest, if that manifest is damaged. */
    OptionalLong damagedVersion() {
        Mark known = access.local().read(Mark.MANIFEST);
        Messages.ManifestState state = access.api().manifest("");
        try {
            if (state.version() > 0) {
                Manifest.open(state, access);
            }
            return OptionalLong.empty();
        } catch (DamagedDataException e) {
            access.local()
                    .advance(
                            Mark.MANIFEST,
                            known,
                            known,
                            state.version() >= known.version(),
                            access.profile().name());
            return OptionalLong.of(state.version());
        }
    }

    /** Starts a new history, with these segments, in place of a damaged manifest. */
    void restart(long damagedVersion, LeaseId lease, List<SegmentWriter.Written> segments) {
        Manifest base = new Manifest(new Mark(damagedVersion, ""), 0, List.of(), List.of());
        Change change = new Change(new View(access, List.of()), timing.now());
        segments.forEach(change::addSegment);
        send(base, lease, change);
    }

    private <T> T tryCommit(Manifest base, LeaseId lease, Function<Change, T> edit) {
        return inView(base, view -> {
            Change change = new Change(view, timing.now());
            T result = edit.apply(change);
            if (!change.isEmpty()) {
                send(base, lease, change);
            }
            return result;
        });
    }

    /** Runs work on a manifest's segments, and again if what stopped it was a damaged file in the cache. */
    private <T> T inView(Manifest manifest, Function<View, T> work) {
        for (int attempt = 0; ; attempt++) {
            try (View view = new View(access, manifest.segments())) {
                try {
                    return work.apply(view);
                } catch (DamagedDataException e) {
                    if (!view.files().discardDamaged()
                            || attempt > Change.objectIds(view.segments()).size()) {
                        throw e;
                    }
                }
            }
        }
    }

    private void send(Manifest base, LeaseId lease, Change change) {
        OwnerAccess owner = access.owner();
        owner.epochs().refreshIfShareable();
        Manifest next = owner.epochs().write(epoch -> {
            Manifest made = base.next(epoch.id(), change.segments());
            sent = made;
            access.api()
                    .commit(new Messages.Commit(
                            made.mark().commit(),
                            lease.hex(),
                            base.mark().version(),
                            made.epoch(),
                            made.seal(owner.keys(), epoch.id()),
                            change.added(),
                            change.released(),
                            change.succession()));
            return made;
        });
        change.written().forEach(each -> each.upload().keepCopies());
        adopt(base, base.mark(), next);
    }

    private Manifest newerOrFail(Manifest used, ServiceException failure) {
        if (!CollectionApi.isRefusal(failure, ErrorCode.UNKNOWN_OBJECT)) {
            throw failure;
        }
        Manifest current = refresh();
        if (current.mark().equals(used.mark())) {
            throw new DamagedDataException(
                    "The service has lost an object that '" + access.profile().name()
                            + "' needs; restore it from a backup, or verify and reindex the collection");
        }
        return current;
    }

    /** Another thread may have seen something newer meanwhile, which then stays. */
    private synchronized void adopt(Manifest replaced, Mark known, Manifest current) {
        access.local()
                .advance(
                        Mark.MANIFEST,
                        known,
                        current.mark(),
                        current.follows(known),
                        access.profile().name());
        Mark held = newest.mark();
        if (!held.equals(current.mark())
                && (held.equals(replaced.mark())
                        || held.version() < current.mark().version())) {
            newest = current;
            access.local().cache().keepOnly(Set.copyOf(Change.objectIds(current.segments())));
        }
    }
}
