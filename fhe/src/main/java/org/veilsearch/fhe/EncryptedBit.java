package org.veilsearch.fhe;

import org.veilsearch.core.internal.codec.Format;

/** One bit under a {@link ClientKey}. */
public final class EncryptedBit {
    private static final Format FORMAT = new Format("FHBT", 1, "encrypted bit");

    private final Owner owner;
    private final int[] vector;

    EncryptedBit(Owner owner, int[] vector) {
        this.owner = owner;
        this.vector = vector;
    }

    /** Reads what {@link #encode} wrote. */
    public static EncryptedBit decode(byte[] encoded) {
        return FORMAT.decodeWithChecksum(encoded, in -> {
            Owner owner = Owner.read(in);
            return new EncryptedBit(owner, owner.space().read(in, owner.space().length()));
        });
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return owner.space().write(owner.writeTo(FORMAT.encoder()), vector).finishWithChecksum();
    }

    Owner owner() {
        return owner;
    }

    /** The only way to the vector, so that no operation can forget the check. */
    int[] vectorFor(Owner expected) {
        expected.requireSame(owner);
        return vector;
    }
}
