package org.veilsearch.search.pir;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.ring.MontgomeryRing;
import org.veilsearch.search.internal.LongNumbers;

/**
 * The client's half of one query. Its message has the same size whatever it asks for; the time that it takes does not.
 * Thread-safe.
 */
public final class PirQuery {
    private static final int GUARD_PRIME_BITS = 256;
    private static final int CERTAINTY = 100;
    private static final int VALUES = 1 << 16;

    /** The odd primes below 2,000, multiplied, to sieve candidates with. */
    private static final BigInteger SMALL_PRIMES = IntStream.range(3, 2000)
            .mapToObj(BigInteger::valueOf)
            .filter(number -> number.isProbablePrime(CERTAINTY))
            .reduce(BigInteger.ONE, BigInteger::multiply);

    private final PirLayout layout;
    private final BigInteger wantedProduct;

    /** The factor of the modulus in whose group the wanted primes hide. */
    private final BigInteger p;

    private final MontgomeryRing ring;
    private final List<Logarithms> wanted;
    private final byte[] message;

    private PirQuery(PirLayout layout, int[] records) {
        int bits = layout.size().bits() / 2;
        this.layout = layout;
        this.wantedProduct =
                Arrays.stream(records).mapToObj(layout::prime).reduce(BigInteger.ONE, BigInteger::multiply);
        CompletableFuture<BigInteger> plain =
                CompletableFuture.supplyAsync(() -> primeOneModulo(BigInteger.TWO, BigInteger.ONE, bits));
        this.p = primeOneModulo(
                wantedProduct
                        .multiply(LongNumbers.randomPrime(GUARD_PRIME_BITS))
                        .shiftLeft(1),
                wantedProduct,
                bits);
        this.ring = new MontgomeryRing(p, Kernel.active());
        BigInteger modulus = p.multiply(plain.join());
        BigInteger base;
        do {
            base = LongNumbers.randomUnit(modulus);
        } while (!generatesAll(project(base), records));
        BigInteger generator = project(base);
        this.wanted = Arrays.stream(records)
                .parallel()
                .mapToObj(record -> new Logarithms(record, generator))
                .toList();
        this.message = LongNumbers.writeModulus(PirResponder.QUERY.encoder(), modulus)
                .raw(LongNumbers.toBytes(base, LongNumbers.width(layout.size())))
                .finish();
    }

    /** Asks for these records, numbered from 0. Repeats are ignored. */
    public static PirQuery of(PirLayout layout, int... records) {
        int[] distinct = Arrays.stream(records).distinct().toArray();
        if (distinct.length == 0 || distinct.length > layout.maxWanted()) {
            throw new IllegalArgumentException(
                    "A query asks for 1 to %s records, not %s".formatted(layout.maxWanted(), distinct.length));
        }
        Arrays.stream(distinct).forEach(record -> Objects.checkIndex(record, layout.records()));
        return new PirQuery(layout, distinct);
    }

    /** What to send to the server. */
    public byte[] message() {
        return message.clone();
    }

    /** The wanted records of one database, by number. An answer is not authenticated. It uses all cores. */
    public Map<Integer, byte[]> decode(byte[] answer) {
        List<BigInteger> powers = PirResponder.ANSWER.decode(
                answer, in -> LongNumbers.read(in, LongNumbers.width(layout.size()), layout.stripes()));
        Map<Integer, byte[]> records = new TreeMap<>();
        wanted.forEach(each -> records.put(each.record, new byte[layout.recordBytes()]));
        IntStream.range(0, powers.size()).parallel().forEach(stripe -> {
            BigInteger projected = project(powers.get(stripe));
            wanted.forEach(each -> ByteBuffer.wrap(requireNonNull(records.get(each.record)))
                    .putChar(stripe * PirLayout.STRIPE_BYTES, each.of(projected)));
        });
        return records;
    }

    /** Into the subgroup whose order is the wanted primes' product. All later powers are short. */
    private BigInteger project(BigInteger value) {
        return ring.power(value, p.subtract(BigInteger.ONE).divide(wantedProduct));
    }

    private BigInteger isolate(BigInteger projected, int record) {
        return ring.power(projected, wantedProduct.divide(layout.prime(record)));
    }

    private boolean generatesAll(BigInteger projected, int[] records) {
        return Arrays.stream(records)
                .noneMatch(record -> isolate(projected, record).equals(BigInteger.ONE));
    }

    /** A prime {@code step * k + 1} with its two top bits set, for a random k that is coprime to the other number. */
    private static BigInteger primeOneModulo(BigInteger step, BigInteger coprime, int bits) {
        BigInteger least =
                BigInteger.valueOf(3).shiftLeft(bits - 2).divide(step).add(BigInteger.ONE);
        BigInteger most = BigInteger.ONE.shiftLeft(bits).divide(step).subtract(BigInteger.ONE);
        while (true) {
            BigInteger k = LongNumbers.random(least, most);
            BigInteger candidate = step.multiply(k).add(BigInteger.ONE);
            if (SMALL_PRIMES.gcd(candidate).equals(BigInteger.ONE)
                    && candidate.isProbablePrime(CERTAINTY)
                    && k.gcd(coprime).equals(BigInteger.ONE)) {
                return candidate;
            }
        }
    }

    /** Every 16-bit logarithm of one record's subgroup, found by the lowest limb of its power. */
    private final class Logarithms {
        private static final int SLOTS = 2 * VALUES;
        private static final int POWERS_PER_RUN = 1024;

        final int record;

        private final long[] keys = new long[VALUES];

        /** One more than a logarithm, or 0 for a free slot. */
        private final int[] slots = new int[SLOTS];

        Logarithms(int record, BigInteger generator) {
            this.record = record;
            long[] constants = ring.enter(List.of(BigInteger.ONE, isolate(generator, record)));
            long[] powers = Arrays.copyOf(constants, (POWERS_PER_RUN + 1) * ring.limbs());
            MontgomeryRing.Steps steps = new MontgomeryRing.Steps();
            IntStream.range(0, POWERS_PER_RUN).forEach(i -> steps.multiply(i + 1, i, MontgomeryRing.Steps.constant(1)));
            for (int first = 0; first < VALUES; first += POWERS_PER_RUN) {
                ring.run(powers, constants, steps);
                for (int i = 0; i < POWERS_PER_RUN; i++) {
                    keys[first + i] = powers[i * ring.limbs()];
                    slots[find(keys[first + i])] = first + i + 1;
                }
                System.arraycopy(powers, POWERS_PER_RUN * ring.limbs(), powers, 0, ring.limbs());
            }
        }

        char of(BigInteger projected) {
            int found = slots[find(ring.enter(List.of(isolate(projected, record)))[0])];
            if (found == 0) {
                throw PirResponder.ANSWER.damaged("it does not answer this query");
            }
            return (char) (found - 1);
        }

        private int find(long key) {
            int slot = (int) key & (SLOTS - 1);
            while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
                slot = (slot + 1) & (SLOTS - 1);
            }
            return slot;
        }
    }
}
