package org.veilsearch.benchmarks.baseline;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilsearch.benchmarks.group.Element;
import org.veilsearch.benchmarks.group.Group;
import org.veilsearch.benchmarks.group.Pairing;

/** The hidden-vector encryption of Iovino and Persiano (2008), for bits, under one fresh key pair. */
public final class IovinoPersiano {
    public static final int WILDCARD = -1;

    private final Pairing pairing;
    private final BigInteger secret;
    private final Element masker;

    /** For each position, what a 0 there takes and what a 1 does. */
    private final List<List<Slot>> slots;

    public IovinoPersiano(Pairing pairing, int width) {
        this.pairing = pairing;
        this.secret = pairing.g1().randomExponent();
        this.masker = pairing.gt().pow(secret.negate());
        this.slots = Stream.generate(() -> List.of(newSlot(), newSlot()))
                .limit(width)
                .toList();
    }

    /** Encrypts the one of GT, for a test of yes or no. */
    public Ciphertext encrypt(int[] bits) {
        return encrypt(bits, pairing.gt().pow(BigInteger.ZERO));
    }

    /** Each public element is used once here, and tables for all of them would take gigabytes. */
    public Ciphertext encrypt(int[] bits, Element message) {
        require(bits, 0);
        Group g1 = pairing.g1();
        BigInteger s = g1.randomExponent();
        List<Element> parts = new ArrayList<>();
        for (int i = 0; i < bits.length; i++) {
            Slot slot = slots.get(i).get(bits[i]);
            BigInteger share = g1.randomExponent();
            parts.add(slot.t.pow(s.subtract(share).mod(g1.order())).normalized());
            parts.add(slot.v.pow(share).normalized());
        }
        return new Ciphertext(message.times(masker.pow(s)), g1.pow(s), parts);
    }

    public Key key(int[] pattern) {
        require(pattern, WILDCARD);
        Group g2 = pairing.g2();
        int[] fixed = IntStream.range(0, pattern.length)
                .filter(i -> pattern[i] != WILDCARD)
                .toArray();
        if (fixed.length == 0) {
            return new Key(fixed, List.of(g2.pow(secret)));
        }
        List<Element> parts = new ArrayList<>();
        BigInteger rest = secret;
        for (int position : fixed) {
            Slot slot = slots.get(position).get(pattern[position]);
            BigInteger share = position == fixed[fixed.length - 1] ? rest : g2.randomExponent();
            rest = rest.subtract(share);
            parts.add(g2.pow(share.multiply(slot.overT)));
            parts.add(g2.pow(share.multiply(slot.overV)));
        }
        return new Key(fixed, parts);
    }

    /** Gives the message if the pattern matches, and else a random element. It does first what the key alone decides. */
    public Function<Ciphertext, Element> decrypter(Key key) {
        Function<List<Element>, Element> product = pairing.withSeconds(key.parts);
        return ciphertext -> ciphertext.omega.times(product.apply(
                key.positions.length == 0
                        ? List.of(ciphertext.whole)
                        : Arrays.stream(key.positions)
                                .mapToObj(i -> ciphertext.parts.subList(2 * i, 2 * i + 2))
                                .flatMap(List::stream)
                                .toList()));
    }

    private Slot newSlot() {
        Group g1 = pairing.g1();
        BigInteger t = g1.randomExponent();
        BigInteger v = g1.randomExponent();
        return new Slot(g1.pow(t), g1.pow(v), g1.invert(t), g1.invert(v));
    }

    private void require(int[] symbols, int least) {
        if (symbols.length != slots.size() || Arrays.stream(symbols).anyMatch(each -> each < least || each > 1)) {
            throw new IllegalArgumentException("Give " + slots.size() + " symbols from " + least + " to 1");
        }
    }

    /** Two public elements, and the inverses of their logarithms, which are secret. */
    private record Slot(Element t, Element v, BigInteger overT, BigInteger overV) {}

    /** It has two parts for each position. */
    public record Ciphertext(Element omega, Element whole, List<Element> parts) {
        public int bytes() {
            return Sizes.of(omega, whole) + Sizes.of(parts.toArray(Element[]::new));
        }
    }

    /** It has two parts for each fixed position, and does not hide its pattern. */
    public record Key(int[] positions, List<Element> parts) {
        public int bytes() {
            return Sizes.of(parts.toArray(Element[]::new));
        }
    }
}
