package org.veilsearch.sdk.internal.ranked;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.fuzz.Forgery;
import org.veilsearch.fuzz.Offline;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.fuzz.Scratch;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.RankedRound;
import org.veilsearch.sdk.internal.seal.SealedFormat;
import org.veilsearch.sdk.internal.state.LocalState;
import org.veilsearch.sdk.internal.state.Mark;
import org.veilsearch.sdk.internal.state.MemoParsers;
import org.veilsearch.search.internal.ranked.Shape;

/** What the client remembers in its folder. */
public final class StateParsers {
    private static final String ID = Forgery.ID;

    private StateParsers() {}

    public static List<Parser> all() {
        Scratch scratch = Scratch.create();
        LocalState.OfCollection state = Offline.state(scratch.folder()).of(ID);
        SecretBytes key = Primitives.deriveKey(Forgery.KEY, "local state");
        Encoder progress = new Encoder();
        new IndexAudit.Progress(
                        new long[] {1, 2, 3},
                        Map.of(
                                0,
                                new IndexAudit.Rejection(new DocumentId(ID), true),
                                1,
                                new IndexAudit.Rejection(new DocumentId(ID), false)),
                        new long[] {4},
                        new Census(1, new long[] {1}, 0, new int[2], new int[2]))
                .writeTo(progress);
        List<Parser> notes = List.of(
                Parser.of(
                        "MARK",
                        fields -> {
                            scratch.write(
                                    "marks/" + ID + "." + Mark.EPOCH,
                                    Forgery.sealed("MARK", 0, key, ID + Mark.EPOCH, fields));
                            new Mark(3, ID).follows(state.read(Mark.EPOCH), List.of(ID, ID));
                        },
                        new Encoder().i64(2).string(ID).finish()),
                Parser.of(
                        "NOTE",
                        fields -> {
                            scratch.write(
                                    "marks/" + ID + ".audit",
                                    new SealedFormat(new Format("NOTE", 2, "note"), 0)
                                            .seal(key, ID + "audit", out -> out.raw(fields)));
                            IndexAudit.Progress read = state.note(
                                            "audit",
                                            in -> IndexAudit.Progress.read(in, new Shape(2, 8, 3, 15, 16, true)))
                                    .orElseThrow(() -> new VeilsearchException("The note is ignored"));
                            read.fits(new RankedRound.Reply(
                                    3, BitSet.valueOf(new byte[] {5}), new byte[0], new byte[0], List.of()));
                            new Census.Taker(read.census(), new Shape(2, 8, 3, 15, 16, true))
                                    .census()
                                    .frequency(new byte[32]);
                            read.rejected().keySet().forEach(new BitSet()::clear);
                        },
                        progress.finish()));
        return Stream.concat(notes.stream(), MemoParsers.all().stream()).toList();
    }
}
