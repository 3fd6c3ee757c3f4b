package org.veilsearch.search;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;

/**
 * The owner's half of the compact scheme: a T-set, and a Bloom filter in sealed blocks that the owner fetches and tests.
 * It is our own construction on symmetric keys, and HXT's proof does not cover it. The server does not learn which
 * candidates match, and any wrong answer is an error. A candidate seems to have a keyword that it lacks once in 10^9.
 *
 * <pre>{@code
 * int[] gas = {1, 2};
 * Setup<CompactKey> setup = CompactKey.setup(Postings.of(Map.of("gas", gas, "price", new int[] {2, 3})));
 * CompactKey key = setup.key();
 * byte[] mac = key.listMac("gas", gas);   // keep one for each keyword
 * CompactIndex index = CompactIndex.wrap(setup.toBuffer());
 * key.search(List.of(new CompactKey.Lookup("gas", 2, mac, List.of("price")))).run(index::answer);
 * }</pre>
 */
public final class CompactKey {
    /** The length of a {@link #listMac}. */
    public static final int MAC_BYTES = 16;

    private static final Format FORMAT = new Format("CPKY", 1, "key of a compact index");

    private final SecretBytes secret;
    private final int numberBytes;
    private final TSetKey listKey;
    private final BlockFilter filter;

    private CompactKey(SecretBytes secret, int numberBytes, int blockCount) {
        this.secret = secret;
        this.numberBytes = numberBytes;
        this.listKey = new TSetKey(Primitives.deriveKey(secret, "K_T"));
        this.filter = new BlockFilter(secret, blockCount);
    }

    /** Encrypts the postings under a fresh key, for a {@link CompactIndex}. Numbers under 65,536 make it smaller. */
    public static Setup<CompactKey> setup(Postings postings) {
        boolean small = postings.lists().values().stream().allMatch(list -> list[list.length - 1] <= 0xffff);
        CompactKey key = new CompactKey(
                SecretBytes.random(Primitives.KEY_BYTES),
                small ? Short.BYTES : Integer.BYTES,
                BlockFilter.blocksFor(postings.paddedPairs()));
        CompletableFuture<byte[]> blocks = CompletableFuture.supplyAsync(() -> key.filter.encrypt(postings));
        Setup<TSetKey> lists = key.encryptLists(postings);
        return Setup.ofIndex(key, CompactIndex.FORMAT.encoder(), lists, Setup.Piece.of(blocks.join()));
    }

    /** Reads what {@link #encode} wrote. */
    public static CompactKey decode(SecretBytes encoded) {
        return FORMAT.decodeWithChecksum(encoded.expose(), in -> {
            SecretBytes secret = in.secret();
            return new CompactKey(
                    secret,
                    in.flag() ? Short.BYTES : Integer.BYTES,
                    in.i32(1, Setup.MAX_BYTES / BlockFilter.SEALED_BYTES));
        });
    }

    /** The bytes to store. They are not encrypted. */
    public SecretBytes encode() {
        return FORMAT.encoder()
                .secret(secret)
                .flag(numberBytes == Short.BYTES)
                .i32(filter.blockCount())
                .finishSecret();
    }

    /** What proves a keyword's list whole and unaltered. A keyword that no document has needs none. */
    public byte[] listMac(String keyword, int[] documents) {
        byte[] list =
                SortedInts.write(new Encoder(), SortedInts.distinct(documents)).finish();
        return Arrays.copyOf(Primitives.prf(secret, "list MAC", Keywords.toBytes(keyword), list), MAC_BYTES);
    }

    /** Starts any number of lookups together. They take two rounds, or one if none has further keywords. */
    public Search<List<Found>> search(List<Lookup> lookups) {
        List<Lookup> asked = List.copyOf(lookups);
        byte[] request = CompactIndex.TAGS
                .encoder()
                .list(asked, (out, each) -> out.raw(listKey.tag(each.keyword)))
                .finish();
        return new Search<>(new Search.Ask<>(request, answer -> askForBlocks(asked, openLists(asked, answer))));
    }

    private Setup<TSetKey> encryptLists(Postings postings) {
        RandomStream random = RandomStream.fresh();
        KeyStream stream = new KeyStream();
        Map<String, byte[]> lists = new HashMap<>();
        postings.lists().forEach((keyword, documents) -> {
            ByteBuffer entries = ByteBuffer.allocate(documents.length * numberBytes);
            for (int document : SortedInts.shuffled(documents, random)) {
                if (numberBytes == Short.BYTES) {
                    entries.putShort((short) document);
                } else {
                    entries.putInt(document);
                }
            }
            lists.put(keyword, mask(stream, keyword, entries.array()));
        });
        return listKey.encrypt(lists, numberBytes, postings.paddedPairs());
    }

    private byte[] mask(KeyStream stream, String keyword, byte[] entries) {
        return stream.start(Primitives.prf(secret, "K_S", Keywords.toBytes(keyword)))
                .mask(entries);
    }

    private List<int[]> openLists(List<Lookup> lookups, byte[] answer) {
        KeyStream stream = new KeyStream();
        return CompactIndex.LISTS.decode(answer, in -> {
            in.require(in.i32() == lookups.size(), "lists are missing");
            List<int[]> lists = new ArrayList<>();
            for (Lookup lookup : lookups) {
                ByteBuffer entries = ByteBuffer.wrap(mask(stream, lookup.keyword, in.bytes()));
                in.require(entries.remaining() == (long) lookup.count * numberBytes, "a list has the wrong length");
                int[] documents = new int[lookup.count];
                Arrays.setAll(documents, i -> numberBytes == Short.BYTES ? entries.getChar() : entries.getInt());
                in.require(
                        lookup.count == 0 || MessageDigest.isEqual(lookup.mac, listMac(lookup.keyword, documents)),
                        "a list is not the one that this key wrote");
                Arrays.sort(documents);
                lists.add(documents);
            }
            return lists;
        });
    }

    /** Every candidate is tested for every keyword, and the blocks are asked for in order, whatever the outcomes. */
    private Search.Step<List<Found>> askForBlocks(List<Lookup> lookups, List<int[]> lists) {
        BlockFilter.Prober prober = filter.prober();
        BitSet wanted = new BitSet();
        for (int i = 0; i < lookups.size(); i++) {
            for (String keyword : lookups.get(i).further) {
                prober.noteBlocks(keyword, lists.get(i), wanted);
            }
        }
        Function<byte[][], Search.Step<List<Found>>> test = blocks -> new Search.Done<>(IntStream.range(0, lists.size())
                .mapToObj(i -> new Found(
                        lists.get(i),
                        lookups.get(i).further.stream()
                                .map(keyword -> prober.select(keyword, lists.get(i), blocks))
                                .toList()))
                .toList());
        if (lookups.stream().allMatch(lookup -> lookup.further.isEmpty())) {
            return test.apply(new byte[0][]);
        }
        int[] numbers = wanted.stream().toArray();
        return new Search.Ask<>(
                SortedInts.write(CompactIndex.BLOCK_NUMBERS.encoder(), numbers).finish(),
                answer -> test.apply(CompactIndex.BLOCKS.decode(answer, in -> filter.open(numbers, in))));
    }

    /**
     * Asks for a keyword's documents, and which of them have each further keyword.
     *
     * @param count how many documents have the keyword
     * @param mac the keyword's {@link #listMac}; ignored if the count is 0
     */
    public record Lookup(String keyword, int count, byte[] mac, List<String> further) {
        /** Refuses a negative count. */
        public Lookup {
            if (count < 0) {
                throw new IllegalArgumentException("A keyword cannot be in " + count + " documents");
            }
            further = List.copyOf(further);
        }

        /** Leaves out the keywords and their count, since it may end up in a log. */
        @Override
        public String toString() {
            return "Lookup[" + further.size() + " further keywords]";
        }
    }

    /** The documents of a lookup's keyword and, for each further keyword, those that have it too. All ascending. */
    public record Found(int[] documents, List<int[]> withFurther) {}
}
