package org.veilsearch.peks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.random.FixedGaussian;
import org.veilsearch.core.internal.random.RandomStream;

class WideLatticeTest {
    private static final WideSecretLattice KEY = TestKeys.wide();
    private static final WidePublicLattice PUBLIC = KEY.publicLattice();

    @Test
    void aNewBasisHasTheStatedWidthAndIsReadBack() {
        WideSecretLattice key = WideSecretLattice.generate(TestKeys.seeded(1));
        SecretBytes encoded = key.encode(ManyWordPrivateKey.FORMAT);

        assertThat(WideRing.SHAPE.basisWidth()).isCloseTo(9584.6, within(0.05));
        assertThat(Math.sqrt(Schoolbook.meanSquare(key.basis().f()))).isCloseTo(9584.6, within(500.0));
        assertThat(ManyWordPrivateKey.decode(encoded)
                        .trapdoor(TestKeys.keyword(0))
                        .coefficients())
                .isEqualTo(key.preimage(TestKeys.keyword(0)));
        assertThatThrownBy(() -> WrapMasterKey.decode(encoded)).isInstanceOf(DamagedDataException.class);
    }

    @Test
    void aPointsValuesAreThoseAtThePowersOfTheStatedRoot() {
        long[] values = PUBLIC.point(TestKeys.keyword(0));
        long[] coefficients = Schoolbook.coefficients(values);
        BigInteger q = BigInteger.valueOf(Schoolbook.Q);

        for (int i : new int[] {0, 1, 2, 127, 128, 2047}) {
            BigInteger x = BigInteger.valueOf(226299373913L)
                    .modPow(BigInteger.valueOf(2L * (Integer.reverse(i) >>> 21) + 1), q);
            BigInteger value = BigInteger.ZERO;
            for (int k = coefficients.length - 1; k >= 0; k--) {
                value = value.multiply(x)
                        .add(BigInteger.valueOf(coefficients[k]))
                        .mod(q);
            }
            assertThat(value.longValueExact()).isEqualTo(values[i]);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {16, 64})
    void foldedWindowsEqualThoseOfASchoolbookProduct(int length) {
        int[] r = new FixedGaussian(12).sample(TestKeys.seeded(2), Schoolbook.N);
        PointWindows windows = new PointWindows(PUBLIC, WideRing.transform(r), length);
        byte[] skipping = IntStream.iterate(0, i -> i + 1)
                .mapToObj(TestKeys::keyword)
                .filter(WideLatticeTest::hasValueToSkip)
                .findFirst()
                .orElseThrow();

        for (byte[] name : List.of(TestKeys.keyword(0), skipping, TestKeys.keyword(1), new byte[0])) {
            assertThat(windows.of(name))
                    .isEqualTo(Schoolbook.window(r, Schoolbook.coefficients(PUBLIC.point(name)), length));
        }
    }

    @Test
    void aQuotientIsExactAroundEveryMultiple() {
        for (long k = 1; k < 4096; k++) {
            assertThat(WideRing.quotient(k * Schoolbook.Q - 1)).isEqualTo(k - 1);
            assertThat(WideRing.quotient(k * Schoolbook.Q)).isEqualTo(k);
        }
    }

    /** If this fails, the sampler has changed, and would give a name of a stored key a second trapdoor. Never pin anew. */
    @Test
    void pointsAndTrapdoorsArePinned() {
        MessageDigest points = Primitives.sha256();
        MessageDigest trapdoors = Primitives.sha256();
        TestKeys.keywords(100).forEach(name -> points.update(WideRing.pack(PUBLIC.point(name))));
        List<int[]> all =
                TestKeys.keywords(2048).parallelStream().map(KEY::preimage).toList();
        all.forEach(t -> trapdoors.update(new ManyWordTrapdoor(t).encode()));

        assertThat(Math.sqrt(all.stream()
                        .mapToDouble(Schoolbook::meanSquare)
                        .average()
                        .orElseThrow()))
                .isCloseTo(804_637, within(1500.0));
        assertThat(HexFormat.of().formatHex(points.digest()) + " "
                        + HexFormat.of().formatHex(trapdoors.digest()))
                .isEqualTo("edccb57a463ecbad074f0d795e628b6f046fc15c0a74e2399b7280f9e01c3aa3"
                        + " c4eaa2d0758d888f128cbd8dcbeb1d132a1c0b0d713a9710ea3ceca07ce7fbcb");
    }

    private static boolean hasValueToSkip(byte[] name) {
        ByteBuffer stream = ByteBuffer.wrap(
                        RandomStream.keyed(PUBLIC.pointKey(name)).nextBytes(5 * Schoolbook.N + 3))
                .order(ByteOrder.LITTLE_ENDIAN);
        return IntStream.range(0, Schoolbook.N).anyMatch(i -> (stream.getLong(5 * i) << 26 >>> 26) >= Schoolbook.Q);
    }
}
