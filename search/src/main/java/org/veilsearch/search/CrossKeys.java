package org.veilsearch.search;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import javax.crypto.Cipher;
import org.bouncycastle.math.ec.ECPoint;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;

/**
 * The keys and algebra that OXT and HXT share. An entry of the T-set is the paper's (e, y), and e is one AES block that
 * holds the document's number, the entry's position and zeros, so that the server can neither forge nor move it.
 */
final class CrossKeys {
    static final int SEALED_NUMBER_BYTES = Primitives.BLOCK_BYTES;
    static final int ENTRY_BYTES = SEALED_NUMBER_BYTES + P256.SCALAR_BYTES;

    private final SecretBytes secret;
    private final TSetKey listKey;

    CrossKeys(SecretBytes secret) {
        this.secret = secret;
        this.listKey = new TSetKey(Primitives.deriveKey(secret, "K_T"));
    }

    SecretBytes secret() {
        return secret;
    }

    /** Returns the T-set, and adds every pair's cross tag to the filter. It uses all cores. */
    Setup<TSetKey> encrypt(Postings postings, BloomFilter filter) {
        Map<Integer, BigInteger> documentScalars = new ConcurrentHashMap<>();
        ThreadLocal<RandomStream> random = ThreadLocal.withInitial(RandomStream::fresh);
        Map<String, byte[]> lists = new ConcurrentHashMap<>();
        List.copyOf(postings.lists().entrySet()).parallelStream().forEach(list -> {
            String keyword = list.getKey();
            int[] documents = SortedInts.shuffled(list.getValue(), random.get());
            BigInteger keywordScalar = keywordScalar(keyword);
            BigInteger[] unblinders = P256.invert(blinders(keyword, documents.length));
            byte[] sealed = sealNumbers(keyword, documents);
            ByteBuffer entries = ByteBuffer.allocate(documents.length * ENTRY_BYTES);
            List<ECPoint> crossTags = new ArrayList<>();
            for (int c = 0; c < documents.length; c++) {
                BigInteger xind = documentScalars.computeIfAbsent(documents[c], this::documentScalar);
                entries.put(sealed, c * SEALED_NUMBER_BYTES, SEALED_NUMBER_BYTES);
                entries.put(P256.encodeScalar(P256.multiply(xind, unblinders[c])));
                crossTags.add(P256.power(P256.multiply(keywordScalar, xind)));
            }
            filter.addAll(P256.encode(crossTags));
            lists.put(keyword, entries.array());
        });
        return listKey.encrypt(lists, ENTRY_BYTES, postings.paddedPairs());
    }

    /** The first message of a search. Each candidate's tokens come in an order of their own. */
    CrossRequest request(String first, int count, List<String> others) {
        if (count < 0) {
            throw new IllegalArgumentException("A keyword cannot be in " + count + " documents");
        }
        List<BigInteger> keywordScalars =
                others.stream().map(this::keywordScalar).toList();
        BigInteger[] blinders = blinders(first, others.isEmpty() ? 0 : count);
        RandomStream random = RandomStream.fresh();
        List<BigInteger> exponents = new ArrayList<>();
        for (BigInteger blinder : blinders) {
            for (int term : Samplers.permutation(random, others.size())) {
                exponents.add(P256.multiply(blinder, keywordScalars.get(term)));
            }
        }
        List<ECPoint> tokens = exponents.parallelStream().map(P256::power).toList();
        return new CrossRequest(listKey.tag(first), others.size(), P256.encode(tokens));
    }

    byte[] tag(String keyword) {
        return listKey.tag(keyword);
    }

    /** The documents of the entries, ascending, once each entry is seen to be the one at its position. */
    int[] open(String keyword, List<Matches.Match> matches) {
        ByteBuffer sealed = ByteBuffer.allocate(matches.size() * SEALED_NUMBER_BYTES);
        matches.forEach(match -> sealed.put(match.sealedNumber()));
        ByteBuffer blocks = ByteBuffer.wrap(numberCipher(Cipher.DECRYPT_MODE, keyword, sealed.array()));
        int[] documents = new int[matches.size()];
        for (int i = 0; i < documents.length; i++) {
            documents[i] = blocks.getInt();
            if (blocks.getInt() != matches.get(i).position() || blocks.getLong() != 0) {
                throw Matches.FORMAT.damaged("an entry is not one that this key wrote there");
            }
        }
        Arrays.sort(documents);
        return documents;
    }

    private byte[] sealNumbers(String keyword, int[] documents) {
        ByteBuffer blocks = ByteBuffer.allocate(documents.length * SEALED_NUMBER_BYTES);
        for (int c = 0; c < documents.length; c++) {
            blocks.putInt(documents[c]).putInt(c).putLong(0);
        }
        return numberCipher(Cipher.ENCRYPT_MODE, keyword, blocks.array());
    }

    private byte[] numberCipher(int mode, String keyword, byte[] blocks) {
        byte[] result = new byte[blocks.length];
        SecretBytes key = Primitives.deriveKey(secret, "K_S", Keywords.toBytes(keyword));
        Primitives.apply(Primitives.aesBlocks(mode, key), blocks, blocks.length, result);
        return result;
    }

    /** The paper's z, for each position of a list. */
    private BigInteger[] blinders(String keyword, int count) {
        return scalars("K_Z", Keywords.toBytes(keyword), count);
    }

    private BigInteger keywordScalar(String keyword) {
        return scalars("K_X", Keywords.toBytes(keyword), 1)[0];
    }

    private BigInteger documentScalar(int document) {
        return scalars("K_I", new Encoder().i32(document).finish(), 1)[0];
    }

    private BigInteger[] scalars(String purpose, byte[] input, int count) {
        byte[] seeds = new KeyStream()
                .start(Primitives.prf(secret, purpose, input))
                .next(Math.multiplyExact(count, P256.SEED_BYTES));
        return IntStream.range(0, count)
                .mapToObj(i -> P256.scalar(seeds, i * P256.SEED_BYTES))
                .toArray(BigInteger[]::new);
    }
}
