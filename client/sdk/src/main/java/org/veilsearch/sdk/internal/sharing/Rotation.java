package org.veilsearch.sdk.internal.sharing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentKeys;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.GrantMessages;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.Tally;
import org.veilsearch.sdk.internal.http.AccessApi;
import org.veilsearch.sdk.internal.http.Batches;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.KeyWrap;
import org.veilsearch.sdk.internal.keys.Origin;
import org.veilsearch.sdk.internal.state.AccessHistory;

/**
 * One rotation. Starting an epoch is one step on the service; new capsules and a manifest under the new key follow, and
 * until they are done each recipient has the keys of both epochs. So it can stop anywhere.
 */
record Rotation(OwnerAccess owner, AccessApi api, Runnable resealIndex, ProgressListener listener, Tally tally) {
    private static final int MAX_CONFLICTS = 20;

    Rotation(OwnerAccess owner, Runnable resealIndex, ProgressListener listener) {
        this(owner, new AccessApi(owner.api()), resealIndex, listener, new Tally());
    }

    /** Repeats a step that another device's rotation or grant has come before. */
    static <T> T despiteConflicts(Supplier<T> step) {
        for (int attempt = 1; ; attempt++) {
            try {
                return step.get();
            } catch (ServiceException e) {
                if (!CollectionApi.isRefusal(e, ErrorCode.STALE_EPOCH) || attempt == MAX_CONFLICTS) {
                    throw e;
                }
            }
        }
    }

    /** Starts the next epoch, and renews the grants that the test lets through. */
    Rotation start(Predicate<GrantNote> keep) {
        despiteConflicts(() -> tryStart(keep)).forEach(tally::report);
        return this;
    }

    Report finish() {
        DocumentReader reader = owner.reader();
        owner.epochs().refresh();
        long after = 0;
        for (List<DocumentKeys.Entry> stale = api.staleKeys(after).entries();
                !stale.isEmpty();
                stale = api.staleKeys(after).entries()) {
            long last = stale.get(stale.size() - 1).sequence();
            if (last <= after) {
                throw new DamagedDataException("The service lists documents out of order; check it, and rotate again");
            }
            int step = owner.kind().takesSenders() ? Limits.WRAPS_PER_REQUEST : stale.size();
            Batches.of(stale, step).forEach(some -> replaceCapsules(some, reader));
            listener.progress(tally.documents(), -1);
            after = last;
        }
        resealIndex.run();
        return tally;
    }

    private List<String> tryStart(Predicate<GrantNote> keep) {
        Epoch current = owner.epochs().refresh();
        Epoch next = owner.keys().epochAfter(current);
        AccessHistory.Duty duty = owner.history().duty();
        Set<String> ended = owner.history().ended();
        Map<String, GrantMessages.GrantKeys> renewed = new HashMap<>();
        List<String> revoked = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (GrantMessages.GrantSummary grant : api.grants()) {
            Optional<GrantNote> note = GrantNote.open(owner.keys(), grant)
                    .filter(each -> each.epoch().equals(current.id()));
            boolean wanted = note.isPresent() && keep.test(note.get()) && !ended.contains(grant.id());
            if (wanted && duty != AccessHistory.Duty.END_ALL_GRANTS) {
                renewed.put(grant.id(), note.get().keysFor(owner, grant.id(), next));
            } else {
                revoked.add(grant.id());
            }
            if (note.isEmpty()) {
                problems.add(
                        "A grant was ended, because the service's note of it is damaged or out of date; check the grants, and share again");
            } else if (wanted && duty == AccessHistory.Duty.END_ALL_GRANTS) {
                problems.add(
                        "The grant to " + note.get().recipient().fingerprint()
                                + " was ended, because it may have been ended before the service went back; share again if it was not");
            }
        }
        api.startEpoch(new GrantMessages.NewEpoch(
                Ids.random(),
                next.id().number(),
                next.sign(owner.keys().signer()),
                next.capsuleKey(),
                renewed,
                revoked));
        owner.history().noteRotation(duty, revoked);
        owner.started(current, next);
        return problems;
    }

    private void replaceCapsules(List<DocumentKeys.Entry> stale, DocumentReader reader) {
        Map<String, DocumentWrap.Subject> subjects =
                owner.kind().takesSenders() ? withRecords(stale, reader) : keysAlone(stale);
        List<DocumentKeys.Entry> fresh = owner.epochs().write(epoch -> {
            DocumentWrap wrap = owner.kind().recipientsWrap(owner, epoch);
            List<DocumentKeys.Entry> made = stale.parallelStream()
                    .map(entry -> new DocumentKeys.Entry(
                            entry.sequence(),
                            entry.id(),
                            Optional.ofNullable(subjects.get(entry.id()))
                                    .map(wrap::wrap)
                                    .orElse(new byte[0])))
                    .toList();
            api.replaceCapsules(epoch.id().number(), new DocumentKeys(made));
            return made;
        });
        for (DocumentKeys.Entry entry : fresh) {
            if (entry.key().length > 0) {
                tally.count();
            } else {
                tally.report(
                        entry.id()
                                + ": this client cannot open its key, so it has no capsule now; `verify` says why, and another rotation gives it one once that is mended");
            }
        }
    }

    /** An inbox's keys are bound to their records. Those that do not open are left out. */
    private static Map<String, DocumentWrap.Subject> withRecords(
            List<DocumentKeys.Entry> stale, DocumentReader reader) {
        Map<String, DocumentWrap.Subject> subjects = new HashMap<>();
        reader.fetch(stale.stream().map(entry -> new DocumentId(entry.id())).toList(), false)
                .forEachRemaining(fetched -> Optional.ofNullable(fetched.document())
                        .ifPresent(document -> subjects.put(fetched.id().hex(), document.subject())));
        return subjects;
    }

    private Map<String, DocumentWrap.Subject> keysAlone(List<DocumentKeys.Entry> stale) {
        DocumentWrap.Opener opener = owner.opener();
        Map<String, DocumentWrap.Subject> subjects = new HashMap<>();
        for (DocumentKeys.Entry entry : stale) {
            String context = KeyWrap.context(owner.profile().id(), new DocumentId(entry.id()));
            try {
                SecretBytes dataKey =
                        opener.open(entry.key(), context, new byte[0]).dataKey();
                subjects.put(
                        entry.id(),
                        new DocumentWrap.Subject(dataKey, context, new byte[0], List.of(), Origin.UNPROVEN));
            } catch (DamagedDataException | NewerFormatException e) {
                // It gets no capsule, which the caller reports.
            }
        }
        return subjects;
    }
}
