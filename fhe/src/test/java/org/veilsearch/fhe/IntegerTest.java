package org.veilsearch.fhe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntegerTest {
    private final ClientKey client = TestKeys.of(FheParameters.F).client();
    private final EvaluationKey server = TestKeys.of(FheParameters.F).server();

    @ParameterizedTest
    @CsvSource({"F,1,1,0", "F,8,255,255", "F,8,0,1", "F,11,1234,5", "PAPER_L_WEAK,5,19,2", "PAPER_M,4,3,13"})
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
        assertThatIllegalArgumentException().isThrownBy(() -> x.resize(0));
        assertThatIllegalArgumentException().isThrownBy(() -> EncryptedInteger.of(List.of()));
    }
}
