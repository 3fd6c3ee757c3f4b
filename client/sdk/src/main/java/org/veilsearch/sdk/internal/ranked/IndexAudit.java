package org.veilsearch.sdk.internal.ranked;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.RankedRound;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.search.internal.ranked.Forest;

/**
 * The owner's check of every index that arrives. An index with negative counters would hide its neighbours where no
 * search goes, so only audited slots ever count in a sum.
 */
record IndexAudit(Access access, DocumentReader reader, Indexer indexer) {
    private static final String SUBJECT = "audit";

    /** An interrupted audit goes on from its last batch. */
    private static final int BATCH = 128;

    Progress progress() {
        return access.local().note(SUBJECT, Progress::read).orElse(Progress.NONE);
    }

    /** Audits from there up to a number of slots. */
    Progress advance(Progress from, int slots, ProgressListener listener) {
        List<Messages.LogEntry> waiting = access.api().log(from.slots()).stream()
                .filter(entry -> entry.sequence() <= slots)
                .toList();
        long[] fingerprints = Arrays.copyOf(from.fingerprints, slots);
        Map<Integer, Rejection> rejected = new TreeMap<>(from.rejected);
        for (int done = 0; done < waiting.size(); done += BATCH) {
            listener.progress(done, waiting.size());
            Map<DocumentId, Integer> slotsById = waiting.subList(done, Math.min(waiting.size(), done + BATCH)).stream()
                    .collect(
                            Collectors.toMap(entry -> new DocumentId(entry.id()), entry -> (int) entry.sequence() - 1));
            List<DocumentReader.Fetched> batch = new ArrayList<>();
            reader.fetch(slotsById.keySet(), false).forEachRemaining(batch::add);
            batch.removeIf(fetched -> fetched.fate() == DocumentReader.Fate.MISSING);
            List<Optional<Rejection>> problems =
                    batch.parallelStream().map(this::problem).toList();
            for (int i = 0; i < batch.size(); i++) {
                int slot = requireNonNull(slotsById.get(batch.get(i).id()));
                fingerprints[slot] =
                        Forest.fingerprint(Arrays.copyOf(batch.get(i).indexHash(), Long.BYTES));
                problems.get(i).ifPresent(problem -> rejected.put(slot, problem));
            }
            keep(new Progress(Arrays.copyOf(fingerprints, Collections.max(slotsById.values()) + 1), rejected));
        }
        if (!waiting.isEmpty()) {
            listener.progress(waiting.size(), waiting.size());
        }
        return keep(new Progress(fingerprints, rejected));
    }

    private Optional<Rejection> problem(DocumentReader.Fetched fetched) {
        try {
            if (indexer.passesAudit(
                    fetched.require(),
                    fetched.indexHash(),
                    access.owner().keys().vouchingKey())) {
                return Optional.empty();
            }
        } catch (NewerFormatException e) {
            return Optional.of(new Rejection(fetched.id(), true));
        } catch (DamagedDataException e) {
            if (fetched.fate() == DocumentReader.Fate.DAMAGED) {
                throw e;
            }
        }
        return Optional.of(new Rejection(fetched.id(), false));
    }

    private Progress keep(Progress progress) {
        access.local().keepNote(SUBJECT, progress::writeTo);
        return progress;
    }

    /** A document that no search counts: a later release sent it, or else it is not what it should be. */
    record Rejection(DocumentId id, boolean isNewer) {
        String report() {
            return id
                    + (isNewer
                            ? ": a later release sent it, so no search counts it; upgrade Veilsearch, and verify the inbox"
                            : ": it does not open, or its index is not what its record says, so no search counts it; remove it by its id");
        }
    }

    /**
     * How far the audit has come.
     *
     * @param fingerprints of the index that it saw in each slot. After a restore, a slot may have another, or one again
     * @param rejected the documents that failed, by slot
     */
    record Progress(long[] fingerprints, Map<Integer, Rejection> rejected) {
        static final Progress NONE = new Progress(new long[0], Map.of());

        static Progress read(Decoder in) {
            // Version 1 kept sentences. Such a note counts as absent, and the audit is made again.
            in.require(in.version() > 1, "it is of an earlier version");
            long[] fingerprints = new long[in.count(Long.BYTES)];
            Arrays.setAll(fingerprints, slot -> in.i64());
            Map<Integer, Rejection> rejected = new TreeMap<>();
            for (int left = in.count(1); left > 0; left--) {
                in.require(
                        rejected.put(
                                        in.i32(0, Integer.MAX_VALUE),
                                        new Rejection(new DocumentId(Ids.read(in)), in.flag()))
                                == null,
                        "it names a slot twice");
            }
            return new Progress(fingerprints, rejected);
        }

        void writeTo(Encoder out) {
            out.i32(fingerprints.length);
            Arrays.stream(fingerprints).forEach(out::i64);
            out.list(
                    rejected.entrySet(),
                    (each, slot) -> Ids.write(
                                    each.i32(slot.getKey()), slot.getValue().id.hex())
                            .flag(slot.getValue().isNewer));
        }

        int slots() {
            return fingerprints.length;
        }

        /** Whether each live slot that it covers still has the index that it saw. */
        boolean fits(RankedRound.Reply reply) {
            return slots() <= reply.slots()
                    && reply.live().length() <= slots()
                    && Arrays.equals(reply.digest(), Forest.digest(reply.live(), fingerprints));
        }
    }
}
