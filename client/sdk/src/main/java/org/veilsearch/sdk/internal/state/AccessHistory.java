package org.veilsearch.sdk.internal.state;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.Endings;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.internal.http.AccessApi;

/**
 * What an owner's client remembers of who has lost access to a collection. A restored service may have forgotten it, and
 * is then told again.
 */
public record AccessHistory(LocalState.OfCollection local, String name) {
    static final Memo<Facts> MEMO =
            new Memo<>("access", new Facts(0, Set.of(), Duty.NONE, false), Facts::read, Facts::writeTo);

    /** What the owner must do before it writes again. Each includes those before it. */
    public enum Duty {
        NONE,
        ROTATE,
        /** The service went back further than this client knows who was revoked. */
        END_ALL_GRANTS
    }

    public Duty duty() {
        return local.recall(MEMO).duty;
    }

    public Set<String> ended() {
        return local.recall(MEMO).ended;
    }

    public void noteEnded(Collection<String> ids) {
        local.change(MEMO, facts -> facts.withEnded(ids));
    }

    /** Notes a new epoch, which did the duty that was known when it was made, and ended these grants. */
    public void noteRotation(Duty done, Collection<String> revoked) {
        local.change(MEMO, facts -> {
            Facts after = facts.withEnded(revoked);
            return facts.duty.compareTo(done) > 0
                    ? after
                    : new Facts(after.sinceEpoch, after.ended, Duty.NONE, after.dropped);
        });
    }

    public void noteDropped() {
        local.change(MEMO, facts -> new Facts(facts.sinceEpoch, facts.ended, facts.duty, true));
    }

    /** Has client and service tell each other what is ended, if the service's summary shows that they differ. */
    public void reconcile(Endings theirs, AccessApi service) {
        if (theirs.equals(Endings.HIDDEN)) {
            return;
        }
        Set<String> ours = ended();
        boolean due = theirs.rotationDue();
        if (!theirs.digest().equals(Endings.digestOf(ours))) {
            noteEnded(service.mergeEnded(ours));
            due |= !ours.isEmpty() && service.routes().details().endings().rotationDue();
        }
        if (due) {
            local.change(MEMO, facts -> facts.withDuty(Duty.ROTATE));
        }
    }

    /**
     * Notes the service's epoch, and fails unless it follows the known one or the user accepts that.
     *
     * @param informed whether this client is told who was revoked on the way to it, as a reader's token is not
     */
    public void advanceEpoch(Mark known, Mark seen, boolean follows, boolean informed) {
        Facts before = local.recall(MEMO);
        if (!follows) {
            local.requireAccepted(Mark.EPOCH, known, seen, name);
            // The duty is noted before the mark goes back, so that no crash can lose it.
            boolean knowsWho = before.sinceEpoch > 0 && before.sinceEpoch <= seen.version();
            local.change(
                    MEMO,
                    facts -> facts.withDuty(knowsWho ? Duty.ROTATE : Duty.END_ALL_GRANTS)
                            .since(Math.min(seen.version(), Math.max(1, facts.sinceEpoch))));
        } else if (before.sinceEpoch == 0 || (!informed && !seen.equals(known))) {
            local.change(MEMO, facts -> facts.since(seen.version()));
        }
        local.advance(Mark.EPOCH, known, seen, follows, name);
    }

    boolean isDropped() {
        return local.recall(MEMO).dropped;
    }

    /** Fails if this client dropped the collection, unless the user accepts its return. Its grants ended with it. */
    void requireNotDropped() {
        if (isDropped()) {
            local.requireAccepted(
                    "The service's '" + name + "' is a collection that was dropped, and has come back",
                    "if you want that one");
            local.change(MEMO, facts -> new Facts(facts.sinceEpoch, facts.ended, Duty.END_ALL_GRANTS, false));
        }
    }

    /** From the epoch {@code sinceEpoch} on, the ended ids are complete. It is 0 until the client has seen an epoch. */
    record Facts(long sinceEpoch, Set<String> ended, Duty duty, boolean dropped) {
        /** A duty is stored as its place here. */
        private static final List<Duty> DUTIES = List.of(Duty.NONE, Duty.ROTATE, Duty.END_ALL_GRANTS);

        static Facts read(Decoder in) {
            return new Facts(
                    in.i64(), Set.copyOf(in.list(Ids::read)), DUTIES.get(in.i32(0, DUTIES.size() - 1)), in.flag());
        }

        void writeTo(Encoder out) {
            out.i64(sinceEpoch)
                    .list(ended, Ids::write)
                    .i32(DUTIES.indexOf(duty))
                    .flag(dropped);
        }

        Facts since(long epoch) {
            return new Facts(epoch, ended, duty, dropped);
        }

        Facts withEnded(Collection<String> more) {
            return new Facts(
                    sinceEpoch,
                    Stream.concat(ended.stream(), more.stream()).collect(Collectors.toSet()),
                    duty,
                    dropped);
        }

        Facts withDuty(Duty least) {
            return new Facts(sinceEpoch, ended, Collections.max(List.of(duty, least)), dropped);
        }
    }
}
