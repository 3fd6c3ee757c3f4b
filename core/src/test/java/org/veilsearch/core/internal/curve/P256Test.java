package org.veilsearch.core.internal.curve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.bouncycastle.util.BigIntegers;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.veilsearch.core.Kernel;

/** Each native form of the curve against Bouncy Castle. */
class P256Test {
    private static final X9ECParameters CURVE = CustomNamedCurves.getByName("secp256r1");
    private static final BigInteger N = CURVE.getN();
    private static final BigInteger P = CURVE.getCurve().getField().getCharacteristic();

    /** Points whose one coordinate is so small that it still fits 32 bytes when p is added. */
    private static final ECPoint X_IS_ZERO = CURVE.getCurve().decodePoint(Arrays.copyOf(new byte[] {2}, 33));

    private static final ECPoint Y_IS_ONE = CURVE.getCurve()
            .validatePoint(
                    new BigInteger("09e78d4ef60d05f750f6636209092bc43cbdd6b47e11a9de20a9feb2a50bb96c", 16),
                    BigInteger.ONE);

    private static final List<BigInteger> ENDS =
            withOpposites(LongStream.rangeClosed(1, 64).mapToObj(BigInteger::valueOf));
    private static final List<BigInteger> SCALARS = Stream.of(ENDS, colliding(), patterns(), random(1, 100))
            .flatMap(List::stream)
            .toList();
    private static final byte[] POWERS = points(SCALARS.stream()
            .map(k -> new FixedPointCombMultiplier().multiply(CURVE.getG(), k))
            .toList());

    static Stream<Kernel> forms() {
        return Kernel.available().stream().filter(kernel -> kernel != Kernel.JAVA);
    }

    /** Small batches add in Jacobian coordinates and large ones in affine, and the last group may be part empty. */
    @ParameterizedTest
    @MethodSource("forms")
    void powersOfTheGeneratorAreRightInBatchesOfAnySize(Kernel form) {
        byte[] scalars = scalars(SCALARS);
        assertThat(curve(form).powersOfGenerator(scalars)).isEqualTo(POWERS);
        ByteBuffer inSmallBatches = ByteBuffer.allocate(POWERS.length);
        for (int first = 0, size = 0; first < SCALARS.size(); first += size++) {
            List<BigInteger> batch = SCALARS.subList(first, Math.min(first + size, SCALARS.size()));
            inSmallBatches.put(curve(form).powersOfGenerator(scalars(batch)));
        }
        assertThat(inSmallBatches.array()).isEqualTo(POWERS);
    }

    @ParameterizedTest
    @MethodSource("forms")
    void aBatchLongerThanOneCallKeepsItsOrder(Kernel form) {
        List<BigInteger> some = random(2, 4099);
        byte[] powers = curve(form).powersOfGenerator(scalars(some));
        for (int i : new int[] {0, 2048, 2049, 2050, 4098}) {
            assertThat(Arrays.copyOfRange(powers, i * P256.POINT_BYTES, (i + 1) * P256.POINT_BYTES))
                    .isEqualTo(CURVE.getG().multiply(some.get(i)).getEncoded(false));
        }
    }

    /** With n - 2d, for a last digit d, the last addition meets equal points. */
    @ParameterizedTest
    @MethodSource("forms")
    void powersOfReceivedPointsAreRight(Kernel form) {
        List<BigInteger> exponents =
                Stream.concat(ENDS.stream(), random(3, 21).stream()).toList();
        List<ECPoint> bases = List.of(
                X_IS_ZERO,
                Y_IS_ONE,
                Y_IS_ONE.negate(),
                CURVE.getG(),
                CURVE.getG().multiply(random(4, 1).get(0)));
        List<ECPoint> points = IntStream.range(0, exponents.size())
                .mapToObj(i -> bases.get(i % bases.size()))
                .toList();
        assertThat(curve(form).powers(points(points), scalars(exponents)))
                .isEqualTo(points(IntStream.range(0, points.size())
                        .mapToObj(i -> points.get(i).multiply(exponents.get(i)))
                        .toList()));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void aSeedIsReducedModuloOneLessThanTheOrder(Kernel form) {
        BigInteger modulus = N.subtract(BigInteger.ONE);
        BigInteger largest = BigInteger.ONE.shiftLeft(384).subtract(BigInteger.ONE);
        List<BigInteger> seeds = new ArrayList<>(List.of(BigInteger.ZERO, largest));
        Random random = new Random(5);
        for (int bits = 0; bits < 384; bits++) {
            BigInteger multiple = modulus.shiftLeft(bits % 128);
            seeds.addAll(List.of(
                    multiple,
                    multiple.subtract(BigInteger.ONE),
                    largest.shiftRight(bits),
                    new BigInteger(384, random)));
        }
        assertThat(curve(form).reduce(numbers(seeds, P256.SEED_BYTES)))
                .isEqualTo(scalars(seeds.stream()
                        .map(seed -> seed.mod(modulus).add(BigInteger.ONE))
                        .toList()));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void productsAndQuotientsAreRight(Kernel form) {
        List<BigInteger> factors = new ArrayList<>(SCALARS);
        Collections.shuffle(factors, new Random(6));
        byte[] products = scalars(IntStream.range(0, factors.size())
                .mapToObj(i -> SCALARS.get(i).multiply(factors.get(i)).mod(N))
                .toList());
        assertThat(curve(form).multiply(scalars(SCALARS), scalars(factors))).isEqualTo(products);
        assertThat(curve(form).divide(products, scalars(factors))).isEqualTo(scalars(SCALARS));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void oneWrongPointInAnyLaneIsRefused(Kernel form) {
        byte[] good = CURVE.getG().getEncoded(false);
        List<byte[]> wrong = new ArrayList<>(List.of(
                new byte[P256.POINT_BYTES],
                encoded(BigInteger.ZERO, BigInteger.ZERO),
                encoded(P, X_IS_ZERO.getAffineYCoord().toBigInteger()),
                encoded(Y_IS_ONE.getAffineXCoord().toBigInteger(), P.add(BigInteger.ONE))));
        for (int bit = 0; bit < Byte.SIZE * good.length; bit += bit < Byte.SIZE ? 1 : 7) {
            byte[] flipped = good.clone();
            flipped[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
            wrong.add(flipped);
        }
        int count = 11;
        for (int i = 0; i < wrong.size(); i++) {
            byte[] points = points(Collections.nCopies(count, CURVE.getG()));
            System.arraycopy(wrong.get(i), 0, points, i % count * P256.POINT_BYTES, P256.POINT_BYTES);
            assertThatThrownBy(() -> curve(form).powers(points, scalars(ENDS.subList(0, count))))
                    .isInstanceOf(P256.BadPointException.class);
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void aScalarOutOfRangeIsRefused(Kernel form) {
        P256 curve = curve(form);
        byte[] good = scalars(ENDS.subList(0, 3));
        byte[] points = Arrays.copyOf(POWERS, 3 * P256.POINT_BYTES);
        List<UnaryOperator<byte[]>> uses = List.of(
                curve::powersOfGenerator,
                bad -> curve.powers(points, bad),
                bad -> curve.multiply(bad, good),
                bad -> curve.divide(good, bad));
        for (BigInteger k : List.of(
                BigInteger.ZERO,
                N,
                N.add(BigInteger.ONE),
                BigInteger.ONE.shiftLeft(256).subtract(BigInteger.ONE))) {
            byte[] bad = scalars(List.of(BigInteger.TWO, k, BigInteger.TEN));
            uses.forEach(use -> assertThatThrownBy(() -> use.apply(bad)).isInstanceOf(P256.BadScalarException.class));
        }
        assertThatThrownBy(() -> curve.powers(points, new byte[P256.SCALAR_BYTES]))
                .hasMessageContaining("equally many");
        assertThatThrownBy(() -> curve.reduce(new byte[P256.SEED_BYTES + 1])).hasMessageContaining("whole items");
    }

    private static P256 curve(Kernel form) {
        return P256.inNative(form).orElseThrow();
    }

    /** Twice the top window's summand, so that the other windows add up to the same point. The forms start it at these bits. */
    private static List<BigInteger> colliding() {
        return withOpposites(IntStream.of(248, 252)
                .boxed()
                .flatMap(start -> IntStream.range(0, 1 << (255 - start))
                        .mapToObj(i -> BigInteger.valueOf(2L * i + 1)
                                .shiftLeft(start + 1)
                                .mod(N))));
    }

    /** Long runs of equal bits give the extreme digits and carries. */
    private static List<BigInteger> patterns() {
        return withOpposites(IntStream.range(1, 256)
                .mapToObj(BigInteger.ONE::shiftLeft)
                .map(power -> power.subtract(BigInteger.valueOf(power.bitLength() % 2))));
    }

    private static List<BigInteger> withOpposites(Stream<BigInteger> scalars) {
        return scalars.flatMap(k -> Stream.of(k, N.subtract(k))).toList();
    }

    private static List<BigInteger> random(long seed, int count) {
        Random random = new Random(seed);
        return Stream.generate(() -> new BigInteger(300, random).mod(N))
                .limit(count)
                .toList();
    }

    private static byte[] scalars(List<BigInteger> values) {
        return numbers(values, P256.SCALAR_BYTES);
    }

    private static byte[] numbers(List<BigInteger> values, int bytes) {
        ByteBuffer all = ByteBuffer.allocate(values.size() * bytes);
        values.forEach(value -> all.put(BigIntegers.asUnsignedByteArray(bytes, value)));
        return all.array();
    }

    private static byte[] points(List<ECPoint> points) {
        ByteBuffer all = ByteBuffer.allocate(points.size() * P256.POINT_BYTES);
        points.forEach(point -> all.put(point.getEncoded(false)));
        return all.array();
    }

    private static byte[] encoded(BigInteger x, BigInteger y) {
        return ByteBuffer.allocate(P256.POINT_BYTES)
                .put((byte) 4)
                .put(scalars(List.of(x, y)))
                .array();
    }
}
