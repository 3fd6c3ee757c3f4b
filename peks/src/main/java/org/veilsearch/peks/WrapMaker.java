package org.veilsearch.peks;

import java.util.List;
import java.util.stream.Stream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.FixedGaussian;
import org.veilsearch.core.internal.random.RandomStream;

/**
 * Makes the parts of one {@link KeywordWrap}. All follows from the data key and the context, in integers, so that a
 * recipient can make them again. Each step is part of the format. Not thread-safe.
 */
final class WrapMaker {
    /** Whoever has a key for one of a wrap's names is entitled to the data key, so no wide noise must hide r from it. */
    static final double WIDTH = 3.2;

    private static final FixedGaussian NOISE = new FixedGaussian(WIDTH);

    private final SecretBytes dataKey;
    private final SecretBytes coins;
    private final RandomStream stream;
    /** Restarted for each slot's noise and mask, because making new streams would take a third of a wrap's time. */
    private final RandomStream slotStream = RandomStream.fresh();

    private final long[] u;
    private final byte[] uHash;
    private final PointWindows windows;

    WrapMaker(WidePublicLattice lattice, SecretBytes dataKey, List<byte[]> context) {
        byte[][] fields =
                Stream.concat(Stream.of(lattice.digest()), context.stream()).toArray(byte[][]::new);
        this.dataKey = dataKey;
        this.coins = Primitives.deriveKey(dataKey, "wrap", fields);
        this.stream = RandomStream.keyed(coins);
        long[] r = WideRing.transform(NOISE.sample(stream, WideRing.DEGREE));
        this.u = lattice.timesHPlus(r, NOISE.sample(stream, WideRing.DEGREE));
        this.uHash = hashOf(u);
        this.windows = new PointWindows(lattice, r, KeywordWrap.NIBBLES);
    }

    static void requireSecret(SecretBytes secret) {
        if (secret.length() != Primitives.KEY_BYTES) {
            throw new IllegalArgumentException(
                    "A data key and a name each have " + Primitives.KEY_BYTES + " bytes, not " + secret.length());
        }
    }

    static byte[] hashOf(long[] u) {
        return Primitives.sha256().digest(WideRing.pack(u));
    }

    static byte[] checkOf(SecretBytes dataKey) {
        return Primitives.prf(dataKey, "wrap check");
    }

    /** Makes a slot need the name itself. H(name) alone, or its preimage, would be enough to forge one without it. */
    static byte[] mask(SecretBytes name, byte[] uHash) {
        return RandomStream.keyed(maskKey(name, uHash)).nextBytes(KeywordWrap.SLOT_BYTES);
    }

    private static SecretBytes maskKey(SecretBytes name, byte[] uHash) {
        return Primitives.deriveKey(name, "slot mask", uHash);
    }

    /** The names are distinct. */
    KeywordWrap wrap(List<SecretBytes> names) {
        byte[][] slots = new byte[ManyWordTag.slotsFor(names.size())][];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = i < names.size() ? slot(names.get(i)) : stream.nextBytes(KeywordWrap.SLOT_BYTES);
        }
        return new KeywordWrap(u, ManyWordTag.sortedAndJoined(slots), checkOf(dataKey));
    }

    byte[] uHash() {
        return uHash;
    }

    byte[] slot(SecretBytes name) {
        long[] window = noisyWindow(name);
        byte[] key = dataKey.expose();
        int[] levels = new int[window.length];
        for (int j = 0; j < levels.length; j++) {
            int nibble = key[j / 2] >> (j % 2 * 4) & 0xf;
            levels[j] = WideRing.quotient(KeywordWrap.LEVELS * window[j] + WideRing.Q / 2) + 2 * nibble;
        }
        byte[] slot = new Encoder().packed(levels, KeywordWrap.LEVEL_BITS).finish();
        byte[] mask = slotStream.restart(maskKey(name, uHash)).nextBytes(slot.length);
        for (int i = 0; i < slot.length; i++) {
            slot[i] ^= mask[i];
        }
        return slot;
    }

    long[] noisyWindow(SecretBytes name) {
        byte[] exposed = name.expose();
        long[] window = windows.of(exposed);
        int[] noise = NOISE.sample(slotStream.restart(Primitives.deriveKey(coins, "slot", exposed)), window.length);
        for (int j = 0; j < window.length; j++) {
            window[j] = WideRing.add(window[j], noise[j]);
        }
        return window;
    }
}
