package org.veilsearch.peks;

import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;

/** One keyword's name and key, which open every {@link KeywordWrap} that has the keyword, and no other. */
public final class WrapUserKey {
    private static final Format FORMAT = new Format("KWUK", 1, "key of a keyword's wraps");

    private final SecretBytes name;
    private final int[] t;
    private final long[] tValues;

    WrapUserKey(SecretBytes name, int[] t) {
        this.name = name;
        this.t = t;
        this.tValues = WideRing.transform(t);
    }

    /** Reads what {@link #encode} wrote. */
    public static WrapUserKey decode(SecretBytes encoded) {
        return FORMAT.decodeWithChecksum(
                encoded.expose(), in -> new WrapUserKey(in.secret(), WideSecretLattice.readPreimage(in)));
    }

    /** The bytes to give to a recipient. They are not encrypted. */
    public SecretBytes encode() {
        return WideSecretLattice.writePreimage(FORMAT.encoder().secret(name), t).finishSecret();
    }

    /**
     * The data key, if the wrap has an honest slot for this name in this context. Whether it has does not depend on the
     * secret t, so neither a sender nor a server learns of t from the answer. Every refusal takes the same steps.
     *
     * @throws WrongKeyException if the wrap lacks the keyword, was altered, or belongs elsewhere
     */
    public SecretBytes open(WrapPublicKey publicKey, KeywordWrap wrap, List<byte[]> context) {
        byte[] uHash = WrapMaker.hashOf(wrap.u());
        SecretBytes candidate = candidate(wrap, WrapMaker.mask(name, uHash));
        WrapMaker again = new WrapMaker(publicKey.lattice(), candidate, context);
        byte[] honest = again.slot(name);
        // Every slot is compared, since a sender could add a neighbour of its own that decodes or not as t dictates.
        int occurs = 0;
        for (int start = 0; start < wrap.slots().length; start += honest.length) {
            occurs |= equalMask(honest, wrap.slots(), start);
        }
        int accepted =
                occurs & equalMask(WrapMaker.checkOf(candidate), wrap.check(), 0) & equalMask(again.uHash(), uHash, 0);
        if (accepted == 0) {
            throw new WrongKeyException(
                    "The wrap does not open with this keyword's key; use the key of a keyword that it has, and its own context");
        }
        return candidate;
    }

    /** What a slot decodes to if that passes the check, and otherwise zeros. */
    private SecretBytes candidate(KeywordWrap wrap, byte[] mask) {
        long[] product = WideRing.product(WideRing.transform(wrap.u()), tValues);
        // round((level - 32 y / q) / 2) is floor((level + offset) / 2).
        int[] offsets = new int[KeywordWrap.NIBBLES];
        for (int j = 0; j < offsets.length; j++) {
            long y = product[j * (WideRing.DEGREE / offsets.length)];
            offsets[j] = 1 - WideRing.quotient(KeywordWrap.LEVELS * y + WideRing.Q - 1);
        }
        byte[] chosen = new byte[Primitives.KEY_BYTES];
        for (int start = 0; start < wrap.slots().length; start += mask.length) {
            byte[] key = decodeSlot(wrap.slots(), start, mask, offsets);
            int passes = equalMask(WrapMaker.checkOf(SecretBytes.copyOf(key)), wrap.check(), 0);
            for (int i = 0; i < chosen.length; i++) {
                chosen[i] |= (byte) (key[i] & passes);
            }
        }
        return SecretBytes.copyOf(chosen);
    }

    private static byte[] decodeSlot(byte[] slots, int start, byte[] mask, int[] offsets) {
        byte[] key = new byte[Primitives.KEY_BYTES];
        int pending = 0;
        for (int j = 0, at = 0, held = 0; j < offsets.length; j++) {
            if (held < KeywordWrap.LEVEL_BITS) {
                pending |= ((slots[start + at] ^ mask[at]) & 0xff) << held;
                at++;
                held += Byte.SIZE;
            }
            int nibble = ((pending & (KeywordWrap.LEVELS - 1)) + offsets[j]) >> 1 & 0xf;
            key[j / 2] |= (byte) (nibble << (j % 2 * 4));
            pending >>>= KeywordWrap.LEVEL_BITS;
            held -= KeywordWrap.LEVEL_BITS;
        }
        return key;
    }

    /** All ones if the wanted bytes stand in the others from the start on, and otherwise zero. */
    private static int equalMask(byte[] wanted, byte[] others, int start) {
        int difference = 0;
        for (int i = 0; i < wanted.length; i++) {
            difference |= (wanted[i] ^ others[start + i]) & 0xff;
        }
        return (difference - 1) >> 31;
    }
}
