package org.veilsearch.sdk.internal.ranked;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.RankedRound;
import org.veilsearch.sdk.internal.Access;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.inbox.InboxCollection;

/**
 * The owner's check of every index that arrives. An index with negative counters would hide its neighbours where no
 * search goes, so only audited slots ever count in a sum.
 */
record Audit(Access access, DocumentReader reader, Indexer indexer) {
    private static final String SUBJECT = "audit";

    /** An interrupted audit goes on from its last batch. */
    private static final int BATCH = 256;

    Progress progress() {
        return access.local().note(SUBJECT, Progress::read).orElse(Progress.NONE);
    }

    /** Audits from there up to a number of slots. */
    Progress advance(Progress from, int slots, BiConsumer<Long, Long> listener) {
        List<Messages.LogEntry> waiting = access.api().log(from.slots).stream()
                .filter(entry -> entry.sequence() <= slots)
                .toList();
        Map<Integer, String> rejected = new TreeMap<>(from.rejected);
        String lastId = "";
        for (int done = 0; done < waiting.size(); done += BATCH) {
            listener.accept((long) done, (long) waiting.size());
            List<Messages.LogEntry> batch = waiting.subList(done, Math.min(waiting.size(), done + BATCH));
            Set<String> failed =
                    failures(batch.stream().map(Messages.LogEntry::id).toList());
            batch.stream()
                    .filter(entry -> failed.contains(entry.id()))
                    .forEach(entry -> rejected.put((int) entry.sequence() - 1, entry.id()));
            Messages.LogEntry last = batch.get(batch.size() - 1);
            keep(new Progress((int) last.sequence(), last.id(), rejected));
            lastId = last.sequence() == slots ? last.id() : "";
        }
        if (!waiting.isEmpty()) {
            listener.accept((long) waiting.size(), (long) waiting.size());
        }
        return keep(new Progress(slots, lastId, rejected));
    }

    static String report(String id) {
        return id
                + ": it does not open, or its index is not what its record says, so no search counts it; remove it by its id";
    }

    private Set<String> failures(List<String> ids) {
        List<DocumentReader.Fetched> fetched = new ArrayList<>();
        reader.fetch(ids, false).forEachRemaining(fetched::add);
        SecretBytes ownersKey = access.keys().identityKey();
        return fetched.parallelStream()
                .filter(each -> InboxCollection.unlessSetAside(each, new ArrayList<>())
                        .filter(document -> indexer.passesAudit(document, ownersKey))
                        .isEmpty())
                .map(DocumentReader.Fetched::id)
                .collect(Collectors.toSet());
    }

    private Progress keep(Progress progress) {
        access.local().keepNote(SUBJECT, progress::writeTo);
        return progress;
    }

    /**
     * How far the audit has come.
     *
     * @param lastId the document in the last of the slots, or empty. After a restore, that slot may have another
     * @param rejected ids by slot
     */
    record Progress(int slots, String lastId, Map<Integer, String> rejected) {
        static final Progress NONE = new Progress(0, "", Map.of());

        static Progress read(Decoder in) {
            return new Progress(
                    in.i32(),
                    in.string(),
                    in.list(each -> Map.entry(each.i32(), Ids.read(each))).stream()
                            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
        }

        void writeTo(Encoder out) {
            out.i32(slots)
                    .string(lastId)
                    .list(rejected.entrySet(), (each, slot) -> Ids.write(each.i32(slot.getKey()), slot.getValue()));
        }

        /** Whether it was made on the history that the service has now. */
        boolean fits(RankedRound.Reply reply) {
            return slots <= reply.slots()
                    && (lastId.isEmpty() || reply.lastAudited().isEmpty() || lastId.equals(reply.lastAudited()));
        }
    }
}
