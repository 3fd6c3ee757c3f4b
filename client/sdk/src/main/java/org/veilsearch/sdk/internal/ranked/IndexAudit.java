package org.veilsearch.sdk.internal.ranked;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.RankedRound;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.search.internal.ranked.Forest;
import org.veilsearch.search.internal.ranked.Shape;

/**
 * The owner's check of every index that arrives. An index with negative counters would hide its neighbours where no
 * search goes, so only audited slots ever count in a sum.
 */
final class IndexAudit {
    private static final String SUBJECT = "audit";

    private static final int BATCH = 128;

    /** An interrupted audit goes on from its last note, which it makes after so many documents or a tenth of all. */
    private static final int NOTED_EACH = 1024;

    private final Access access;
    private final DocumentReader reader;
    private final Indexer indexer;

    IndexAudit(Access access, DocumentReader reader, Indexer indexer) {
        this.access = access;
        this.reader = reader;
        this.indexer = indexer;
    }

    Progress progress() {
        return access.local().note(SUBJECT, in -> Progress.read(in, shape())).orElseGet(this::start);
    }

    Progress start() {
        return new Progress(new long[0], Map.of(), new long[0], Census.empty(shape()));
    }

    /** Audits from there up to a number of slots. */
    Progress advance(Progress from, int slots, ProgressListener listener) {
        List<Messages.LogEntry> waiting = access.api().log(from.slots()).stream()
                .filter(entry -> entry.sequence() <= slots)
                .toList();
        Run run = new Run(from, slots);
        int noted = 0;
        try {
            for (int done = 0; done < waiting.size(); done += BATCH) {
                listener.progress(done, waiting.size());
                if (done - noted >= Math.max(NOTED_EACH, run.audited / 10)) {
                    keep(run.progress());
                    noted = done;
                }
                run.audit(waiting.subList(done, Math.min(waiting.size(), done + BATCH)));
            }
        } catch (RuntimeException e) {
            keep(run.progress());
            throw e;
        }
        if (!waiting.isEmpty()) {
            listener.progress(waiting.size(), waiting.size());
        }
        run.audited = slots;
        return keep(run.progress());
    }

    private Shape shape() {
        return indexer.indexKey().shape();
    }

    private Verdict judge(DocumentReader.Fetched fetched) {
        try {
            OpenDocument document = fetched.require();
            if (indexer.passesAudit(
                    document, fetched.indexHash(), access.owner().keys().vouchingKey())) {
                Indexer.Notes notes = indexer.read(document.record());
                return new Passed(
                        ByteBuffer.wrap(Primitives.sha256().digest(notes.seed().expose()))
                                .getLong(),
                        notes.scores().entrySet().stream()
                                .map(score -> Map.entry(indexer.senderKey().hash(score.getKey()), score.getValue()))
                                .toList());
            }
        } catch (NewerFormatException e) {
            return new Rejection(fetched.id(), true);
        } catch (DamagedDataException e) {
            if (fetched.fate() == DocumentReader.Fate.DAMAGED) {
                throw e;
            }
        }
        return new Rejection(fetched.id(), false);
    }

    private Progress keep(Progress progress) {
        access.local().keepNote(SUBJECT, progress::writeTo);
        return progress;
    }

    /** One advance of the audit. */
    private final class Run {
        private final long[] fingerprints;
        private final Map<Integer, Rejection> rejected;
        private final Set<Long> seeds;
        private final Census.Taker census;
        private int audited;

        Run(Progress from, int slots) {
            fingerprints = Arrays.copyOf(from.fingerprints, slots);
            rejected = new TreeMap<>(from.rejected);
            seeds = Arrays.stream(from.seeds).boxed().collect(Collectors.toCollection(HashSet::new));
            census = new Census.Taker(from.census, shape());
            audited = Math.min(from.slots(), slots);
        }

        void audit(List<Messages.LogEntry> entries) {
            Map<DocumentId, Integer> slotsById = entries.stream()
                    .collect(
                            Collectors.toMap(entry -> new DocumentId(entry.id()), entry -> (int) entry.sequence() - 1));
            List<DocumentReader.Fetched> batch = new ArrayList<>();
            reader.fetch(slotsById.keySet(), false).forEachRemaining(batch::add);
            batch.removeIf(fetched -> fetched.fate() == DocumentReader.Fate.MISSING);
            batch.sort(Comparator.comparing(fetched -> requireNonNull(slotsById.get(fetched.id()))));
            List<Verdict> verdicts =
                    batch.parallelStream().map(IndexAudit.this::judge).toList();
            for (int i = 0; i < batch.size(); i++) {
                int slot = requireNonNull(slotsById.get(batch.get(i).id()));
                fingerprints[slot] =
                        Forest.fingerprint(Arrays.copyOf(batch.get(i).indexHash(), Long.BYTES));
                // The rounding errors of indexes with one seed add up instead of cancelling,
                // which leaves no room for weights.
                if (verdicts.get(i) instanceof Passed passed
                        && (indexer.senderKey().isFirstFormat() || seeds.add(passed.seed))) {
                    census.add(slot, passed.scores);
                } else {
                    rejected.put(
                            slot,
                            verdicts.get(i) instanceof Rejection given
                                    ? given
                                    : new Rejection(batch.get(i).id(), false));
                }
            }
            audited = Collections.max(slotsById.values()) + 1;
        }

        Progress progress() {
            return new Progress(
                    Arrays.copyOf(fingerprints, audited),
                    new TreeMap<>(rejected),
                    seeds.stream().mapToLong(seed -> seed).toArray(),
                    census.census());
        }
    }

    private sealed interface Verdict {}

    /** A document whose index is right, with the start of its seed's hash, and the hash and score of each keyword. */
    private record Passed(long seed, List<Map.Entry<byte[], Integer>> scores) implements Verdict {}

    /** A document that no search counts: a later release sent it, or else it is not what it should be. */
    record Rejection(DocumentId id, boolean isNewer) implements Verdict {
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
     * @param seeds the start of the hash of each seed that has passed
     */
    record Progress(long[] fingerprints, Map<Integer, Rejection> rejected, long[] seeds, Census census) {
        static Progress read(Decoder in, Shape shape) {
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
            long[] seeds = new long[in.count(Long.BYTES)];
            Arrays.setAll(seeds, i -> in.i64());
            return new Progress(fingerprints, rejected, seeds, Census.read(in, shape));
        }

        void writeTo(Encoder out) {
            out.i32(fingerprints.length);
            Arrays.stream(fingerprints).forEach(out::i64);
            out.list(
                    rejected.entrySet(),
                    (each, slot) -> Ids.write(
                                    each.i32(slot.getKey()), slot.getValue().id.hex())
                            .flag(slot.getValue().isNewer));
            out.i32(seeds.length);
            Arrays.stream(seeds).forEach(out::i64);
            census.writeTo(out);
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
