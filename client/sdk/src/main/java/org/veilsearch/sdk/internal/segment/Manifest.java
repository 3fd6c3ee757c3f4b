package org.veilsearch.sdk.internal.segment;

import java.util.List;
import java.util.stream.Stream;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.seal.SealedFormat;
import org.veilsearch.sdk.internal.state.Mark;

/**
 * The live segments of a collection: sealed under the epoch's key, and signed by the owner.
 *
 * @param epoch the number of that epoch
 * @param ancestors the commits before it, newest first, by which a client sees that its own history was dropped
 */
record Manifest(Mark mark, int epoch, List<String> ancestors, List<Segment> segments) {
    static final Manifest EMPTY = new Manifest(Mark.NONE, 0, List.of(), List.of());

    private static final int ANCESTORS_KEPT = 256;

    static final String WAY_OUT = "restore the service from a backup, or reindex the collection";
    static final SealedFormat CONTENT = new SealedFormat(new Format("MANC", 2, "manifest", WAY_OUT), 1024);
    private static final Format SIGNED = new Format("MANI", 1, "manifest", WAY_OUT);

    static Manifest open(Messages.ManifestState state, Access access) {
        return access.profile().verifier().open(SIGNED, state.manifest(), signed -> {
            Epoch.Id epoch = Epoch.Id.read(signed);
            return CONTENT.open(access.searchKey(epoch), access.profile().id().hex(), signed.bytes(), in -> {
                Mark mark = new Mark(in.i64(), Ids.read(in));
                in.require(
                        mark.equals(new Mark(state.version(), state.commit())),
                        "it is not the version that the service says");
                return new Manifest(
                        mark,
                        epoch.number(),
                        in.list(Ids::read),
                        in.list(in.version() == 1 ? FirstFormat::readEntry : Segment::read));
            });
        });
    }

    Manifest next(Epoch.Id under, List<Segment> live) {
        List<String> before = Stream.concat(Stream.of(mark.commit()).filter(Ids::isId), ancestors.stream())
                .limit(ANCESTORS_KEPT)
                .toList();
        return new Manifest(new Mark(mark.version() + 1, Ids.random()), under.number(), before, live);
    }

    boolean follows(Mark known) {
        return mark.follows(known, ancestors);
    }

    byte[] seal(CollectionKeys keys, Epoch.Id under) {
        byte[] sealed = CONTENT.seal(
                keys.searchKey(under),
                keys.profile().id().hex(),
                out -> Ids.write(out.i64(mark.version()), mark.commit())
                        .list(ancestors, Ids::write)
                        .list(segments, (each, segment) -> segment.writeTo(each)));
        return keys.signer().sign(SIGNED, out -> under.writeTo(out).bytes(sealed));
    }
}
