package org.veilsearch.sdk.internal.state;

import static java.util.Objects.requireNonNull;

import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.LedgerMessages;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.http.Batches;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.LedgerApi;

/**
 * The documents that a client has seen in an inbox, which has no manifest. Documents arrive under rising numbers, and
 * leave only with the owner's receipt. So one that vanishes without a receipt, or that appears under a number that has
 * passed, shows that the service went back or cheats.
 */
public final class InboxLedger {
    private static final int IDS_PER_REQUEST = 100_000;
    private static final String COUNTS = "inbox-counts";
    private static final LedgerMessages.Counts UNKNOWN = new LedgerMessages.Counts(-1, -1);

    private final LocalState.OfCollection local;
    private final LedgerApi service;
    private final String name;
    private final Memo<Seen> memo;
    /** A recipient lacks this key, and takes the service's word that a receipt is the owner's. */
    private final @Nullable SecretBytes receiptKey;

    public static InboxLedger ofOwner(
            LocalState.OfCollection local, CollectionApi api, String name, SecretBytes receiptKey) {
        return new InboxLedger(local, api, name, "inbox", receiptKey);
    }

    /** Each grant shows other documents, and so has a ledger of its own. */
    public static InboxLedger ofRecipient(LocalState.OfCollection local, CollectionApi api, String name, String grant) {
        return new InboxLedger(local, api, name, "inbox-" + grant, null);
    }

    private InboxLedger(
            LocalState.OfCollection local,
            CollectionApi api,
            String name,
            String subject,
            @Nullable SecretBytes receiptKey) {
        this.local = local;
        this.service = new LedgerApi(api);
        this.name = name;
        this.memo = new Memo<>(subject, new Seen(0, List.of()), Seen::read, Seen::writeTo);
        this.receiptKey = receiptKey;
    }

    /** The live documents in order of arrival. It fails if they do not follow from those seen before. */
    public List<Arrived> documents() {
        // What is known is read first, or another process's progress would look like a loss.
        Seen known = local.recall(memo);
        List<Arrived> live = log(0);
        adopt(known, live);
        return live;
    }

    /** Fails as {@link #documents} does, for the price of one small request while the service says that nothing changed. */
    public void check() {
        if (receiptKey == null) {
            documents();
            return;
        }
        LedgerMessages.Counts before = local.note(COUNTS, in -> new LedgerMessages.Counts(in.i64(), in.i64()))
                .orElse(UNKNOWN);
        LedgerMessages.Counts now = service.counts();
        if (now.equals(before)) {
            return;
        }
        Seen known = local.recall(memo);
        // If there are only arrivals, the list is read from the last known document on, which must still be there.
        boolean onlyArrivals = now.removals() == before.removals() && now.arrivals() > before.arrivals();
        int kept = onlyArrivals ? Math.max(0, known.live.size() - 1) : 0;
        List<Arrived> live = new ArrayList<>(known.live.subList(0, kept));
        live.addAll(log(kept == 0 ? 0 : known.live.get(kept).sequence() - 1));
        adopt(known, live);
        keep(now);
    }

    /** Notes what an add has stored. That add has succeeded, so a service that fails now does not make it fail. */
    public void noteArrivals() {
        try {
            check();
        } catch (ServiceException e) {
            // The next call that reaches the service notes them.
        }
    }

    /** Runs a request that takes documents out of the live ones, after giving the service the receipts for them. */
    public void remove(Collection<DocumentId> ids, Runnable request) {
        List<String> all = ids.stream().map(DocumentId::hex).distinct().toList();
        inBatches(all, some -> service.putReceipts(some.stream().collect(Collectors.toMap(id -> id, this::proof))));
        request.run();
        if (!all.isEmpty()) {
            Set<String> removed = new HashSet<>(all);
            keep(UNKNOWN);
            local.change(
                    memo,
                    seen -> new Seen(
                            seen.last,
                            seen.live.stream()
                                    .filter(entry -> !removed.contains(entry.id()))
                                    .toList()));
        }
    }

    /** The id of the receipt for a sender's number. It shows the service neither the number nor the series. */
    public String receiptId(byte[] series, long number) {
        byte[] hash = Primitives.prf(
                requireNonNull(receiptKey),
                "number",
                series,
                new Encoder().i64(number).finish());
        return HexFormat.of().formatHex(hash, 0, Ids.BYTES);
    }

    /** Tells the owner's other devices that the documents with these numbers were removed, and not withheld. */
    public void putNumberReceipts(List<String> receiptIds) {
        inBatches(
                receiptIds.stream().distinct().toList(),
                some -> service.putNumberReceipts(some.stream().collect(Collectors.toMap(id -> id, this::proof))));
    }

    private List<Arrived> log(long after) {
        return service.routes().log(after).stream()
                .map(entry -> new Arrived(entry.sequence(), entry.id()))
                .toList();
    }

    private void adopt(Seen known, List<Arrived> live) {
        if (!known.live.isEmpty() && live.equals(known.live)) {
            return;
        }
        Set<Arrived> before = new HashSet<>(known.live);
        Set<Arrived> now = new HashSet<>(live);
        long returned = live.stream()
                .filter(entry -> entry.sequence() <= known.last && !before.contains(entry))
                .count();
        // A document that its owner has given more keywords arrives again, under a new number.
        Set<String> again = live.stream()
                .filter(entry -> entry.sequence() > known.last)
                .map(Arrived::id)
                .collect(Collectors.toSet());
        long lost = withoutReceipt(known.live.stream()
                        .filter(entry -> !now.contains(entry) && !again.contains(entry.id()))
                        .map(Arrived::id)
                        .toList())
                .size();
        boolean follows = lost == 0 && returned == 0;
        if (!follows) {
            local.requireAccepted(
                    ("The inbox '%s' has lost %s of the documents that this client has seen, and has %s that were removed or"
                                    + " not there before")
                            .formatted(name, lost, returned),
                    LocalState.IF_RESTORED);
        }
        Seen seen = new Seen(live.isEmpty() ? 0 : live.get(live.size() - 1).sequence(), live);
        if (!follows || !live.equals(known.live)) {
            keep(UNKNOWN);
        }
        local.change(memo, noted -> follows ? noted.mergedWith(new Seen(Math.max(seen.last, known.last), live)) : seen);
    }

    /** Those of the ids for which the service shows no receipt of the owner's. */
    public Set<String> withoutReceipt(List<String> ids) {
        Set<String> unexplained = new HashSet<>(ids);
        inBatches(
                ids,
                some -> service.receipts(some).forEach((id, given) -> {
                    if (receiptKey == null || MessageDigest.isEqual(given, proof(id))) {
                        unexplained.remove(id);
                    }
                }));
        return unexplained;
    }

    private byte[] proof(String id) {
        return Arrays.copyOf(
                Primitives.prf(requireNonNull(receiptKey), "removal", Ids.toBytes(id)),
                LedgerMessages.Receipts.PROOF_BYTES);
    }

    /** Notes the service's counts at which the ledger was last right. */
    private void keep(LedgerMessages.Counts counts) {
        local.keepNote(COUNTS, out -> out.i64(counts.arrivals()).i64(counts.removals()));
    }

    private static void inBatches(List<String> ids, Consumer<List<String>> request) {
        Batches.of(ids, IDS_PER_REQUEST).forEach(request);
    }

    /** A document, and the number under which it arrived. */
    public record Arrived(long sequence, String id) {
        public DocumentId documentId() {
            return new DocumentId(id);
        }
    }

    /** The documents that are live among those up to the number {@code last}, in order of arrival. */
    record Seen(long last, List<Arrived> live) {
        static Seen read(Decoder in) {
            return new Seen(in.i64(), in.list(each -> new Arrived(each.i64(), Ids.read(each))));
        }

        void writeTo(Encoder out) {
            out.i64(last).list(live, (each, entry) -> Ids.write(each.i64(entry.sequence()), entry.id()));
        }

        /** Two views of one history, in either order: a document is live unless one of them has seen it gone. */
        Seen mergedWith(Seen other) {
            Seen longer = last >= other.last ? this : other;
            Seen shorter = last >= other.last ? other : this;
            Set<Arrived> confirmed = new HashSet<>(shorter.live);
            return new Seen(
                    longer.last,
                    longer.live.stream()
                            .filter(entry -> entry.sequence() > shorter.last || confirmed.contains(entry))
                            .toList());
        }
    }
}
