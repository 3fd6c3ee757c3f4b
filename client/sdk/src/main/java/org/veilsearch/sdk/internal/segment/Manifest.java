package org.veilsearch.sdk.internal.segment;

import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.internal.Access;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.SealedFormat;
import org.veilsearch.sdk.internal.state.Mark;

/** The live segments of a collection: sealed under the epoch's key, and signed by the owner. */
record Manifest(Mark mark, List<Segment> segments) {
    static final Manifest EMPTY = new Manifest(Mark.NONE, List.of());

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
                return new Manifest(mark, in.list(Segment::read));
            });
        });
    }

    byte[] seal(Access access) {
        CollectionKeys keys = access.keys();
        int epoch = access.epoch().number();
        byte[] sealed = CONTENT.seal(
                keys.searchKey(epoch),
                keys.id(),
                out -> Ids.write(out.i64(mark.version()), mark.commit())
                        .list(segments, (each, segment) -> segment.writeTo(each)));
        return keys.signer().sign(SIGNED, out -> out.i32(epoch).bytes(sealed));
    }
}
