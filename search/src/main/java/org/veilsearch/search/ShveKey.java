package org.veilsearch.search;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import javax.crypto.Cipher;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.batch.AesBatch;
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
    private static final int CELL = Primitives.BLOCK_BYTES;
    private static final int CELLS_PER_BATCH = 4096;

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
        Setup.Piece cells = new Setup.Piece((long) width * CELL, out -> {
            byte[] batch = new byte[Math.min(CELLS_PER_BATCH, width) * CELL];
            for (int first = 0; first < width; first += CELLS_PER_BATCH) {
                int count = Math.min(CELLS_PER_BATCH, width - first);
                fillCells(batch, first, count, symbolAt);
                out.write(batch, 0, count * CELL);
            }
        });
        return new Setup<>(
                this, Setup.Piece.of(ShveVector.FORMAT.encoder().i32(width).finish()), cells);
    }

    /** The cells that these positions would have with this symbol, end to end. */
    byte[] cells(int[] positions, int symbol) {
        byte[] cells = new byte[positions.length * CELL];
        for (int i = 0; i < positions.length; i++) {
            setPlainCell(cells, i, positions[i], symbol);
        }
        AesBatch.encrypt(cells, secret.expose(), positions.length);
        return cells;
    }

    Issuer issuer() {
        return new Issuer();
    }

    private void fillCells(byte[] cells, int first, int count, IntUnaryOperator symbolAt) {
        for (int i = 0; i < count; i++) {
            setPlainCell(cells, i, first + i, symbolAt.applyAsInt(first + i));
        }
        AesBatch.encrypt(cells, secret.expose(), count);
    }

    /** A cell is the AES-256 encryption of its position and its symbol. */
    private static void setPlainCell(byte[] cells, int slot, int position, int symbol) {
        Blocks.setWord(cells, slot * CELL, (long) symbol << Integer.SIZE | position);
        Blocks.setWord(cells, slot * CELL + Long.BYTES, 0);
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
        private final Cipher cipher = Primitives.aesBlocks(Cipher.ENCRYPT_MODE, secret);
        private final RandomStream random = RandomStream.fresh();

        /** The positions are distinct and ascending. */
        Issued issue(int[] positions, IntUnaryOperator symbolAt) {
            if (positions.length == 0) {
                throw new IllegalArgumentException("A pattern of wildcards alone matches everything; fix a position");
            }
            byte[] proof = random.nextBytes(CELL);
            long low = Blocks.word(proof, 0);
            long high = Blocks.word(proof, Long.BYTES);
            byte[] plain = new byte[Math.min(CELLS_PER_BATCH, positions.length) * CELL];
            byte[] cells = new byte[plain.length];
            for (int first = 0; first < positions.length; first += CELLS_PER_BATCH) {
                int count = Math.min(CELLS_PER_BATCH, positions.length - first);
                for (int i = 0; i < count; i++) {
                    setPlainCell(plain, i, positions[first + i], symbolAt.applyAsInt(positions[first + i]));
                }
                Primitives.apply(cipher, plain, count * CELL, cells);
                for (int at = 0; at < count * CELL; at += CELL) {
                    low ^= Blocks.word(cells, at);
                    high ^= Blocks.word(cells, at + Long.BYTES);
                }
            }
            return new Issued(
                    ShveToken.of(positions, low, high, random.nextBytes(ShveToken.NONCE_BYTES), proof), proof);
        }
    }
}
