package org.veilsearch.benchmarks.group;

import it.unisa.dia.gas.jpbc.PairingPreProcessing;
import it.unisa.dia.gas.jpbc.Point;
import it.unisa.dia.gas.plaf.jpbc.pairing.a.TypeACurveGenerator;
import it.unisa.dia.gas.plaf.jpbc.pairing.a.TypeAPairing;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The symmetric type A pairing of jPBC, in its Java back end, on a fresh curve y² = x³ + x. */
final class JpbcPairing implements Pairing {
    private final TypeAPairing pairing;
    private final Group curve;
    private final Group gt;

    JpbcPairing(int orderBits, int fieldBits) {
        SecureRandom random = new SecureRandom();
        pairing = new TypeAPairing(random, new TypeACurveGenerator(random, orderBits, fieldBits, false).generate());
        curve = new Group(
                new Member(pairing.getG1().newRandomElement()), pairing.getZr().getOrder());
        gt = new Group(pair(curve.generator(), curve.generator()), curve.order());
    }

    @Override
    public Group g1() {
        return curve;
    }

    @Override
    public Group g2() {
        return curve;
    }

    @Override
    public Group gt() {
        return gt;
    }

    /** jPBC takes the bytes for a coordinate as they are, so they are hashed first. */
    @Override
    public Element hashToG2(byte[] message) {
        byte[] hash = Hashes.expand(pairing.getG2().getLengthInBytes() / 2, "type A point", message);
        return new Member(pairing.getG2().newElementFromHash(hash, 0, hash.length));
    }

    @Override
    public Element pair(Element first, Element second) {
        return new Member(pairing.pairing(copy(first), copy(second)));
    }

    /** The library's own product is the same loop, on several threads. */
    @Override
    public Element product(List<Element> firsts, List<Element> seconds) {
        return productOf(firsts.size(), i -> pair(firsts.get(i), seconds.get(i)));
    }

    @Override
    public Element pairToPower(Element first, Element second, BigInteger exponent) {
        return pair(first, second).pow(exponent);
    }

    @Override
    public BiFunction<Element, BigInteger, Element> withFirst(Element first) {
        UnaryOperator<Element> prepared = prepare(first);
        return (second, exponent) -> prepared.apply(second).pow(exponent);
    }

    @Override
    public Function<List<Element>, Element> withSeconds(List<Element> seconds) {
        List<UnaryOperator<Element>> prepared =
                seconds.stream().map(this::prepare).toList();
        return firsts -> productOf(firsts.size(), i -> prepared.get(i).apply(firsts.get(i)));
    }

    private UnaryOperator<Element> prepare(Element fixed) {
        PairingPreProcessing lines = pairing.getPairingPreProcessingFromElement(copy(fixed));
        return other -> other.isOne() ? one() : new Member(lines.pairing(copy(other)));
    }

    private Element productOf(int count, IntFunction<Element> factor) {
        return IntStream.range(0, count).mapToObj(factor).reduce(one(), Element::times);
    }

    private Element one() {
        return new Member(pairing.getGT().newOneElement());
    }

    /** jPBC works in place. */
    private static it.unisa.dia.gas.jpbc.Element copy(Element element) {
        return ((Member) element).value.duplicate();
    }

    private record Member(it.unisa.dia.gas.jpbc.Element value) implements Element {
        @Override
        public Element times(Element other) {
            return new Member(copy(this).mul(((Member) other).value));
        }

        @Override
        public Element pow(BigInteger exponent) {
            return new Member(copy(this).pow(exponent));
        }

        @Override
        public Element inverse() {
            return new Member(copy(this).invert());
        }

        @Override
        public boolean isOne() {
            return value.isOne();
        }

        @Override
        public byte[] encode() {
            if (value instanceof Point<?> point) {
                return isOne() ? new byte[1] : point.toBytesCompressed();
            }
            return value.toBytes();
        }
    }
}
