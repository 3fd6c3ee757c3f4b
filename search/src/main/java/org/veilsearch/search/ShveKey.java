package org.veilsearch.search;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import javax.crypto.Cipher;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;

/**
 * The key of symmetric-key hidden vector encryption (Lai et al., CCS 2018). A token for a pattern tells its holder
 * whether the encrypted vector agrees with it, and which positions it tests, but not the symbols.
 *
 * <pre>{@code
 * Setup<ShveKey> setup = ShveKey.setup(new int[] {3, 1, 4});
 * ShveVector vector = ShveVector.wrap(setup.toBuffer());
 * vector.matches(setup.key().token(new int[] {3, ShveKey.WILDCARD, 4}));   // true
 * }</pre>
 */
public final class ShveKey {
    /** In a pattern, matches any symbol. */
    public static final int WILDCARD = -1;

    private static final Format FORMAT = new Format("SHKY", 1, "SHVE key");
    private static final int CELLS_PER_BATCH = 1024;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final SecretBytes secret;

    ShveKey(SecretBytes secret) {
        this.secret = secret;
    }

    /** Encrypts a vector of symbols, which are not negative, under a fresh key. */
    public static Setup<ShveKey> setup(int[] vector) {
        int[] symbols = requireSymbols(vector.clone());
        return new ShveKey(SecretBytes.random(Primitives.KEY_BYTES)).encrypt(symbols.length, at -> symbols[at]);
    }

    /** Reads what {@link #encode} wrote. */
    public static ShveKey decode(SecretBytes encoded) {
        return new ShveKey(FORMAT.decodeSecret(encoded));
    }

    /** The bytes to store. They are not encrypted. */
    public SecretBytes encode() {
        return FORMAT.encodeSecret(secret);
    }

    /** A token for a pattern that has a symbol or {@link #WILDCARD} at each position. */
    public ShveToken token(int[] pattern) {
        int[] positions = new int[pattern.length];
        int fixed = 0;
        for (int at = 0; at < pattern.length; at++) {
            if (pattern[at] != WILDCARD) {
                requireSymbol(pattern[at]);
                positions[fixed++] = at;
            }
        }
        return new Issuer()
                .issue(Arrays.copyOf(positions, fixed), at -> pattern[at])
                .token();
    }

    /** A token for a pattern given as symbols by position. Its cost does not grow with the vector's width. */
    public ShveToken token(Map<Integer, Integer> pattern) {
        int[] positions = pattern.keySet().stream().mapToInt(at -> at).sorted().toArray();
        if (positions.length > 0 && positions[0] < 0) {
            throw new IllegalArgumentException("Positions start at 0, not at " + positions[0]);
        }
        pattern.values().forEach(ShveKey::requireSymbol);
        return new Issuer()
                .issue(positions, at -> requireNonNull(pattern.get(at)))
                .token();
    }

    Setup<ShveKey> encrypt(int width, IntUnaryOperator symbolAt) {
        Setup.Piece cells = new Setup.Piece((long) width * Primitives.BLOCK_BYTES, out -> {
            Cells batch = new Cells();
            for (int first = 0; first < width; first += CELLS_PER_BATCH) {
                int count = Math.min(CELLS_PER_BATCH, width - first);
                for (int i = 0; i < count; i++) {
                    batch.set(i, first + i, symbolAt.applyAsInt(first + i));
                }
                out.write(batch.compute(count), 0, count * Primitives.BLOCK_BYTES);
            }
        });
        return new Setup<>(
                this, Setup.Piece.of(ShveVector.FORMAT.encoder().i32(width).finish()), cells);
    }

    Issuer issuer() {
        return new Issuer();
    }

    private static int[] requireSymbols(int[] symbols) {
        for (int symbol : symbols) {
            requireSymbol(symbol);
        }
        return symbols;
    }

    private static void requireSymbol(int symbol) {
        if (symbol < 0) {
            throw new IllegalArgumentException("Symbols are not negative, and one is " + symbol);
        }
    }

    /** A token, and the value that a server can learn only if the token matches. */
    record Issued(ShveToken token, byte[] proof) {}

    /** Makes many tokens with one key schedule. Not thread-safe. */
    final class Issuer {
        private final Cells batch = new Cells();
        private final RandomStream random = RandomStream.fresh();

        /** The positions are distinct and ascending. */
        Issued issue(int[] positions, IntUnaryOperator symbolAt) {
            if (positions.length == 0) {
                throw new IllegalArgumentException("A pattern of wildcards alone matches everything; fix a position");
            }
            byte[] proof = random.nextBytes(Primitives.BLOCK_BYTES);
            long low = (long) LONGS.get(proof, 0);
            long high = (long) LONGS.get(proof, Long.BYTES);
            for (int first = 0; first < positions.length; first += CELLS_PER_BATCH) {
                int count = Math.min(CELLS_PER_BATCH, positions.length - first);
                for (int i = 0; i < count; i++) {
                    batch.set(i, positions[first + i], symbolAt.applyAsInt(positions[first + i]));
                }
                byte[] cells = batch.compute(count);
                for (int at = 0; at < count * Primitives.BLOCK_BYTES; at += Primitives.BLOCK_BYTES) {
                    low ^= (long) LONGS.get(cells, at);
                    high ^= (long) LONGS.get(cells, at + Long.BYTES);
                }
            }
            return new Issued(
                    ShveToken.of(positions, low, high, random.nextBytes(ShveToken.NONCE_BYTES), proof), proof);
        }
    }

    /** A cell is the AES-256 encryption of its position and its symbol. */
    private final class Cells {
        private final Cipher cipher = Primitives.aesBlocks(Cipher.ENCRYPT_MODE, secret);
        private final byte[] input = new byte[CELLS_PER_BATCH * Primitives.BLOCK_BYTES];
        private final byte[] output = new byte[input.length];

        void set(int slot, int position, int symbol) {
            LONGS.set(input, slot * Primitives.BLOCK_BYTES, (long) symbol << Integer.SIZE | position);
        }

        byte[] compute(int count) {
            Primitives.apply(cipher, input, count * Primitives.BLOCK_BYTES, output);
            return output;
        }
    }
}
