package org.veilsearch.peks;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;

/** The key with which senders make {@link KeywordWrap}s, and recipients check them. */
public final class WrapPublicKey {
    private static final Format FORMAT = new Format("KWPK", 1, "public key of keyword wraps");

    private final WidePublicLattice lattice;

    WrapPublicKey(WidePublicLattice lattice) {
        this.lattice = lattice;
    }

    /** Whether the bytes start as those of {@link #encode} do. */
    public static boolean isKindOf(byte[] encoded) {
        return FORMAT.isKindOf(encoded);
    }

    /** Reads what {@link #encode} wrote. */
    public static WrapPublicKey decode(byte[] encoded) {
        return new WrapPublicKey(FORMAT.decodeWithChecksum(encoded, WidePublicLattice::read));
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return lattice.writeTo(FORMAT.encoder()).finishWithChecksum();
    }

    /**
     * Wraps a random key of 32 bytes, so that the key of any one of the names opens it. The same arguments give the same
     * wrap, forever. Two wraps of one key with other names need other contexts, or they would share their randomness.
     *
     * @param context says where the wrap belongs. It is not stored, and must be the same to open it
     * @throws IllegalArgumentException for more than {@link ManyWordTag#MAX_DOCUMENT_KEYWORDS} distinct names
     */
    public KeywordWrap wrap(SecretBytes dataKey, Collection<SecretBytes> names, List<byte[]> context) {
        WrapMaker.requireSecret(dataKey);
        names.forEach(WrapMaker::requireSecret);
        // All secrets of one length have the same hash code, so a set of them would be slow.
        Set<ByteBuffer> seen = new HashSet<>();
        List<SecretBytes> distinct = names.stream()
                .filter(name -> seen.add(ByteBuffer.wrap(name.expose())))
                .toList();
        ManyWordTag.requireCount(distinct.size());
        return new WrapMaker(lattice, dataKey, context).wrap(distinct);
    }

    WidePublicLattice lattice() {
        return lattice;
    }
}
