package org.veilsearch.sdk.internal.keys;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.peks.WrapPublicKey;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.internal.crypto.Signer;
import org.veilsearch.sdk.internal.crypto.Verifier;
import org.veilsearch.sdk.internal.state.Mark;

/**
 * A collection's current keys, as its owner signed them.
 *
 * @param ancestors the salts of the epochs before it, newest first, by which a client sees that a revocation was dropped
 * @param sendingKey to what an inbox's senders wrap data keys; otherwise empty
 * @param capsuleKey the public key of a shareable collection's capsules or keyword wraps; otherwise empty
 * @param sealedSecret its private key, for the owner
 */
public record Epoch(
        CollectionId collectionId,
        Id id,
        List<String> ancestors,
        byte[] sendingKey,
        byte[] capsuleKey,
        byte[] sealedSecret) {
    private static final int ANCESTORS_KEPT = 256;
    private static final Format FORMAT = new Format("EPCH", 1, "collection's epoch");

    public static Epoch verify(byte[] signed, CollectionId collectionId, Verifier owner) {
        return owner.open(FORMAT, signed, in -> {
            in.require(Ids.read(in).equals(collectionId.hex()), "it belongs to another collection");
            return new Epoch(collectionId, Id.read(in), in.list(Ids::read), in.bytes(), in.bytes(), in.bytes());
        });
    }

    public byte[] sign(Signer owner) {
        return owner.sign(
                FORMAT,
                out -> id.writeTo(Ids.write(out, collectionId.hex()))
                        .list(ancestors, Ids::write)
                        .bytes(sendingKey)
                        .bytes(capsuleKey)
                        .bytes(sealedSecret));
    }

    public Mark mark() {
        return new Mark(id.number, id.salt);
    }

    public boolean follows(Mark known) {
        return mark().follows(known, ancestors);
    }

    List<String> ancestorsOfNext() {
        return Stream.concat(Stream.of(id.salt), ancestors.stream())
                .limit(ANCESTORS_KEPT)
                .toList();
    }

    public boolean takesSenders() {
        return sendingKey.length > 0;
    }

    public boolean isShareable() {
        return capsuleKey.length > 0;
    }

    /** Whether documents are shared by keyword wraps, whose key is the same in every epoch, and not by capsules. */
    public boolean hasKeywordWraps() {
        return WrapPublicKey.isKindOf(capsuleKey);
    }

    /** The id of this epoch or of one of its ancestors. */
    public Optional<Id> idOf(int number) {
        long steps = (long) id.number - number;
        return steps < 0 || steps > ancestors.size()
                ? Optional.empty()
                : Optional.of(steps == 0 ? id : new Id(number, ancestors.get((int) steps - 1)));
    }

    /** The random salt keeps the keys new when a number comes again, as it can after a restore. */
    public record Id(int number, String salt) {
        public static Id read(Decoder in) {
            return new Id(in.i32(1, Integer.MAX_VALUE), Ids.read(in));
        }

        public Encoder writeTo(Encoder out) {
            return Ids.write(out.i32(number), salt);
        }
    }
}
