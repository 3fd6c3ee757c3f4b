package org.veilsearch.fhe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntegerTest {
    private final ClientKey client = TestKeys.of(FheParameters.G).client();
    private final EvaluationKey server = TestKeys.of(FheParameters.G).server();

    @ParameterizedTest
    @CsvSource({"G,1,1,0", "G,8,255,255", "G,7,0,1", "G,9,434,5", "F,5,27,3", "PAPER_L_WEAK,3,5,2", "PAPER_M,3,3,6"})
    void everyOperationAgreesWithPlainArithmetic(FheParameters set, int width, long a, long b) {
        ClientKey key = TestKeys.of(set).client();
        IntegerEvaluator math = TestKeys.of(set).server().integers(2);
        EncryptedInteger x = key.encrypt(a, width);
        EncryptedInteger y = key.encrypt(b, width);
        Stream<EncryptedInteger> results = Stream.of(
                math.add(x, y),
                math.subtract(x, y),
                math.multiply(x, y),
                math.min(x, y),
                math.max(x, y),
                math.and(x, y),
                math.or(x, y),
                math.xor(x, y),
                math.not(x),
                math.select(key.encrypt(true), x, y),
                math.select(key.encrypt(false), x, y),
                math.shiftLeft(x, 2),
                math.shiftRight(x, 2),
                math.shiftLeft(x, Integer.MAX_VALUE),
                math.shiftLeft(x, y),
                math.shiftRight(x, y));
        long far = Math.min(b, width);
        Stream<Long> expected = Stream.of(
                a + b,
                a - b,
                a * b,
                Math.min(a, b),
                Math.max(a, b),
                a & b,
                a | b,
                a ^ b,
                ~a,
                a,
                b,
                a << 2,
                a >> 2,
                0L,
                a << far,
                a >> far);
        assertThat(results.map(result -> key.decrypt(result).longValueExact()))
                .isEqualTo(expected.map(value -> value & ((1L << width) - 1)).toList());
        assertThat(Stream.of(math.lessThan(x, y), math.lessOrEqual(x, y), math.equal(x, y))
                        .map(key::decrypt))
                .containsExactly(a < b, a <= b, a == b);
    }

    /** On one thread, where sums skip every second carry. */
    @ParameterizedTest
    @CsvSource({"true,-16,-1", "true,-11,4", "true,7,0", "false,31,2", "false,13,0"})
    void signsOverflowsAndDivisionAgreeWithPlainArithmetic(boolean signed, long a, long b) {
        IntegerEvaluator math = server.integers(1);
        EncryptedInteger x = signed ? client.encryptSigned(a, 5) : client.encrypt(a, 5);
        EncryptedInteger y = signed ? client.encryptSigned(b, 5) : client.encrypt(b, 5);
        LongUnaryOperator wrap = value -> signed ? value << 59 >> 59 : value & 31;
        List<IntegerEvaluator.Checked> checked =
                List.of(math.addWithOverflow(x, y), math.subtractWithOverflow(x, y), math.multiplyWithOverflow(x, y));
        long[] exact = {a + b, a - b, a * b};
        for (int i = 0; i < exact.length; i++) {
            assertThat(client.decrypt(checked.get(i).value())).isEqualTo(wrap.applyAsLong(exact[i]));
            assertThat(client.decrypt(checked.get(i).overflow())).isEqualTo(wrap.applyAsLong(exact[i]) != exact[i]);
        }
        IntegerEvaluator.Division division = math.divideAndRemainder(x, y);
        assertThat(decrypt(
                        division.quotient(),
                        division.remainder(),
                        math.negate(x),
                        math.abs(x),
                        math.min(x, y),
                        math.shiftRight(x, 9)))
                .containsExactly(
                        LongStream.of(b == 0 ? -1 : a / b, b == 0 ? a : a % b, -a, Math.abs(a), Math.min(a, b), a >> 9)
                                .map(wrap)
                                .toArray());
        assertThat(Stream.of(math.greaterThan(x, y), math.greaterOrEqual(x, y)).map(client::decrypt))
                .containsExactly(a > b, a >= b);
    }

    @Test
    void everyOperationTakesAPlainNumber() {
        IntegerEvaluator math = server.integers(1);
        EncryptedInteger x = client.encryptSigned(-23, 6);
        assertThat(decrypt(
                        math.add(x, 5),
                        math.subtract(x, -30),
                        math.multiply(x, -1),
                        math.divide(x, 7),
                        math.remainder(x, -7),
                        math.divideAndRemainder(x, -4).quotient(),
                        math.min(x, -24),
                        math.max(x, 3),
                        math.and(x, 12),
                        math.or(x, 6),
                        math.xor(x, -1)))
                .containsExactly(-18, 7, 23, -3, -2, 5, -24, 3, -23 & 12, -23 | 6, 22);
        assertThat(Stream.of(
                                math.lessThan(x, -23),
                                math.lessOrEqual(x, -23),
                                math.greaterThan(x, -23),
                                math.greaterOrEqual(x, -23),
                                math.equal(x, -23),
                                math.equal(x, 9),
                                math.addWithOverflow(x, -9).overflow(),
                                math.subtractWithOverflow(x, 10).overflow(),
                                math.multiplyWithOverflow(x, 2).overflow())
                        .map(client::decrypt))
                .containsExactly(false, true, false, true, true, false, false, true, true);
        assertThat(client.decrypt(math.subtract(server.constantSigned(BigInteger.valueOf(-1), 6), x)))
                .isEqualTo(22);
    }

    @Test
    void aWideProductAddsAndSubtractsItsRows() {
        assertThat(client.decrypt(
                        server.integers().multiply(client.encryptSigned(-171, 16), client.encryptSigned(189, 16))))
                .isEqualTo(-171 * 189);
    }

    @Test
    void aLookUpReadsAPlainTable() {
        long[] table = {3, -1, 4, 1, -5};
        assertThat(LongStream.range(0, 7)
                        .map(index -> client.decrypt(server.integers(1).lookUp(client.encrypt(index, 3), table, 4))
                                .longValue()))
                .containsExactly(3L, -1L, 4L, 1L, -5L, 0L, 0L);
        assertThat(client.decrypt(server.integers(1).lookUp(client.encryptSigned(1, 2), new long[] {0, 255}, 8)))
                .isEqualTo(255);
    }

    @Test
    void constantAndRepeatedBitsTakeNoGates() {
        List<Integer> totals = new ArrayList<>();
        IntegerEvaluator math = server.integers(1).withProgress((done, total) -> totals.add(total));
        EncryptedInteger x = client.encrypt(3, 2).resize(64);
        assertThat(decrypt(math.multiply(x, x), math.multiply(x, 8))).containsExactly(9, 24);
        assertThat(totals).isNotEmpty().allMatch(total -> total < 8).endsWith(0);
    }

    @Test
    void aCarryCrossesAWidthBeyondSixtyFour() {
        BigInteger top = BigInteger.ONE.shiftLeft(70);
        EncryptedInteger ones = client.encrypt(top.subtract(BigInteger.ONE), 70).resize(71);
        assertThat(client.decrypt(server.integers().add(ones, client.encrypt(1, 71))))
                .isEqualTo(top);
    }

    @Test
    void constantsAndRepeatedOperandsWork() {
        IntegerEvaluator math = server.integers(1);
        EncryptedInteger x = client.encrypt(11, 8);
        assertThat(client.decrypt(math.multiply(x, x))).isEqualTo(121);
        assertThat(client.decrypt(math.multiply(x, server.constant(BigInteger.TEN, 8))))
                .isEqualTo(110);
        assertThat(math.subtract(x, x).encode())
                .isEqualTo(server.constant(BigInteger.ZERO, 8).encode());
        assertThat(client.decrypt(x.resize(3))).isEqualTo(3);
        assertThat(client.decrypt(EncryptedInteger.of(List.of(x.bit(2), x.bit(3)))))
                .isEqualTo(2);
    }

    @Test
    void mistakesAreNamed() {
        EncryptedInteger x = client.encrypt(1, 8);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> server.integers().add(x, x.resize(9)))
                .withMessage("The operands have 8 and 9 bits; resize one of them");
        assertThatIllegalArgumentException().isThrownBy(() -> server.integers().shiftRight(x, -1));
        assertThatIllegalArgumentException().isThrownBy(() -> server.integers(0));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> server.integers().lessThan(x, x.asSigned()))
                .withMessageContaining("asSigned");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> server.integers().add(x, 256))
                .withMessageContaining("needs 9 bits");
        assertThatIllegalArgumentException().isThrownBy(() -> server.integers().lookUp(x, new long[0], 8));
        assertThatIllegalArgumentException().isThrownBy(() -> server.integers().lookUp(x, new long[65_537], 8));
        assertThatIllegalArgumentException().isThrownBy(() -> server.integers().lookUp(x, new long[] {-1, 128}, 8));
        assertThatThrownBy(() -> server.integers().remainder(x, 0)).isInstanceOf(ArithmeticException.class);
        assertThatIllegalArgumentException().isThrownBy(() -> x.resize(0));
        assertThatIllegalArgumentException().isThrownBy(() -> EncryptedInteger.of(List.of()));
    }

    private long[] decrypt(EncryptedInteger... values) {
        return Stream.of(values)
                .mapToLong(value -> client.decrypt(value).longValueExact())
                .toArray();
    }
}
