package org.veilsearch.sdk.internal.segment;

import java.util.List;
import java.util.stream.Stream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.internal.Access;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.SealedFormat;
import org.veilsearch.sdk.internal.state.Mark;

/**
 * The live segments of a collection: sealed under the epoch's key, and signed by the owner.
 *
 * @param ancestors the commits before it, newest first, by which a client sees that its own history was dropped
 */
record Manifest(Mark mark, List<String> ancestors, List<Segment> segments) {
    static final Manifest EMPTY = new Manifest(Mark.NONE, List.of(), List.of());

    private static final int ANCESTORS_KEPT = 256;

    private static final Format SIGNED = new Format("MANI", 1, "manifest");
    private static final SealedFormat CONTENT = new SealedFormat("MANC", "manifest", 1024);

    static Manifest open(Messages.ManifestState state, Access access) {
        CollectionKeys keys = access.keys();
        return keys.signer().verifier().open(SIGNED, state.manifest(), signed -> {
            SecretBytes key = keys.searchKey(signed.i32(1, Integer.MAX_VALUE));
            return CONTENT.open(key, keys.id(), signed.bytes(), in -> {
                Mark mark = new Mark(in.i64(), Ids.read(in));
                in.require(
                        mark.equals(new Mark(state.version(), state.commit())),
                        "it is not the version that the service says");
                return new Manifest(mark, in.list(Ids::read), in.list(Segment::read));
            });
        });
    }

    Manifest next(List<Segment> live) {
        List<String> before = Stream.concat(Stream.of(mark.commit()).filter(Ids::isId), ancestors.stream())
                .limit(ANCESTORS_KEPT)
                .toList();
        return new Manifest(new Mark(mark.version() + 1, Ids.random()), before, live);
    }

    /** Whether it is the known state or came of it. Beyond its ancestors, a higher version has to do. */
    boolean follows(Mark known) {
        long steps = mark.version() - known.version();
        if (steps <= 0) {
            return mark.equals(known);
        }
        return steps > ancestors.size() || ancestors.get((int) steps - 1).equals(known.commit());
    }

    byte[] seal(Access access) {
        CollectionKeys keys = access.keys();
        int epoch = access.epoch().number();
        byte[] sealed = CONTENT.seal(
                keys.searchKey(epoch),
                keys.id(),
                out -> Ids.write(out.i64(mark.version()), mark.commit())
                        .list(ancestors, Ids::write)
                        .list(segments, (each, segment) -> segment.writeTo(each)));
        return keys.signer().sign(SIGNED, out -> out.i32(epoch).bytes(sealed));
    }
}
