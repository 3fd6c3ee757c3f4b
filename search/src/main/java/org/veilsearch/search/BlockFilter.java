package org.veilsearch.search;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.stream.IntStream;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;

/**
 * The owner's view of the compact scheme's Bloom filter. All the bits of a pair lie in one block, and each block is
 * sealed by AES-GCM with its number as the nonce, which is safe because a key seals one filter.
 */
final class BlockFilter {
    static final int BLOCK_BYTES = 512;
    static final int SEALED_BYTES = BLOCK_BYTES + 16;
    static final int HASHES = 28;

    private static final int BITS_PER_PAIR = 48;
    private static final int BLOCK_BITS = BLOCK_BYTES * Byte.SIZE;

    /** 64 bits choose the block, and each of the next 28 pairs of bytes chooses a bit. */
    private static final int PROBE_BYTES = Long.BYTES + HASHES * Short.BYTES;

    private static final int PAIRS_PER_BATCH = 256;
    private static final int HANDLE_BYTES = 11;
    private static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private final SecretBytes secret;
    private final SecretBytes probeKey;
    private final SecretKeySpec blockKey;
    private final int blockCount;

    BlockFilter(SecretBytes secret, int blockCount) {
        this.secret = secret;
        this.probeKey = Primitives.deriveKey(secret, "K_X");
        this.blockKey = new SecretKeySpec(Primitives.prf(secret, "filter blocks"), "AES");
        this.blockCount = blockCount;
    }

    static int blocksFor(long pairs) {
        long blocks = (pairs * BITS_PER_PAIR + BLOCK_BITS - 1) / BLOCK_BITS;
        return Setup.checkedLength(blocks * SEALED_BYTES) / SEALED_BYTES;
    }

    int blockCount() {
        return blockCount;
    }

    Prober prober() {
        return new Prober();
    }

    /** The plain filter. */
    byte[] fill(Postings postings) {
        byte[] bits = new byte[blockCount * BLOCK_BYTES];
        Prober prober = new Prober();
        postings.lists()
                .forEach((keyword, documents) -> prober.forEach(keyword, documents, (document, block, probes, at) -> {
                    for (int i = 0; i < HASHES; i++) {
                        int bit = bit(probes, at, i);
                        bits[block * BLOCK_BYTES + (bit >>> 3)] |= (byte) (1 << (bit & 7));
                    }
                }));
        return bits;
    }

    byte[] encrypt(Postings postings) {
        byte[] bits = fill(postings);
        byte[] sealed = new byte[blockCount * SEALED_BYTES];
        return Primitives.call(() -> {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            for (int block = 0; block < blockCount; block++) {
                cipher.init(Cipher.ENCRYPT_MODE, blockKey, nonce(block));
                cipher.doFinal(bits, block * BLOCK_BYTES, BLOCK_BYTES, sealed, block * SEALED_BYTES);
            }
            return sealed;
        });
    }

    /** Reads the blocks of these numbers, into an array that is indexed by number. */
    byte[][] open(int[] numbers, Decoder in) {
        byte[][] blocks = new byte[blockCount][];
        return Primitives.call(() -> {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            for (int block : numbers) {
                cipher.init(Cipher.DECRYPT_MODE, blockKey, nonce(block));
                try {
                    blocks[block] = cipher.doFinal(in.raw(SEALED_BYTES));
                } catch (AEADBadTagException e) {
                    throw CompactIndex.BLOCKS.damaged("a block is not the one that this key wrote there");
                }
            }
            return blocks;
        });
    }

    private static GCMParameterSpec nonce(int block) {
        return new GCMParameterSpec(
                128, ByteBuffer.allocate(12).putInt(8, block).array());
    }

    private static int bit(byte[] probes, int at, int hash) {
        return (short) SHORTS.get(probes, at + Long.BYTES + hash * Short.BYTES) & (BLOCK_BITS - 1);
    }

    /**
     * Finds where pairs lie. A pair's probe is four AES blocks, each of a secret 88-bit handle for the keyword, the
     * document's number and a counter. Not thread-safe.
     */
    final class Prober {
        private final Cipher cipher = Primitives.aesBlocks(Cipher.ENCRYPT_MODE, probeKey);
        private final byte[] input = new byte[PAIRS_PER_BATCH * PROBE_BYTES];
        private final byte[] probes = new byte[input.length];

        void noteBlocks(String keyword, int[] documents, BitSet blocks) {
            forEach(keyword, documents, (document, block, probes, at) -> blocks.set(block));
        }

        /** The documents that have the keyword, by the blocks that {@link #noteBlocks} asked for. */
        int[] select(String keyword, int[] documents, byte[][] blocks) {
            IntStream.Builder selected = IntStream.builder();
            forEach(keyword, documents, (document, block, probes, at) -> {
                int all = 1;
                for (int i = 0; i < HASHES; i++) {
                    int bit = bit(probes, at, i);
                    all &= blocks[block][bit >>> 3] >>> (bit & 7);
                }
                if (all == 1) {
                    selected.add(document);
                }
            });
            return selected.build().toArray();
        }

        private void forEach(String keyword, int[] documents, Visitor visitor) {
            byte[] handle = Primitives.prf(secret, "keyword handle", Keywords.toBytes(keyword));
            long high = (long) LONGS.get(handle, 0);
            long low = (long) LONGS.get(handle, Long.BYTES)
                    & (-1L << (Byte.SIZE * (Primitives.BLOCK_BYTES - HANDLE_BYTES)));
            for (int first = 0; first < documents.length; first += PAIRS_PER_BATCH) {
                int count = Math.min(PAIRS_PER_BATCH, documents.length - first);
                for (int i = 0, at = 0; i < count; i++) {
                    for (int counter = 0;
                            counter < PROBE_BYTES / Primitives.BLOCK_BYTES;
                            counter++, at += Primitives.BLOCK_BYTES) {
                        LONGS.set(input, at, high);
                        LONGS.set(input, at + Long.BYTES, low | (long) documents[first + i] << Byte.SIZE | counter);
                    }
                }
                Primitives.apply(cipher, input, count * PROBE_BYTES, probes);
                for (int i = 0; i < count; i++) {
                    int block = (int) (((long) LONGS.get(probes, i * PROBE_BYTES) >>> 1) % blockCount);
                    visitor.visit(documents[first + i], block, probes, i * PROBE_BYTES);
                }
            }
        }
    }

    private interface Visitor {
        void visit(int document, int block, byte[] probes, int at);
    }
}
