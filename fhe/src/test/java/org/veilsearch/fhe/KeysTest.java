package org.veilsearch.fhe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;

class KeysTest {
    /** After the header, the set and the key's id. */
    private static final int BODY = 6 + 2 + 16;

    private final ClientKey client = TestKeys.of(FheParameters.G).client();
    private final EvaluationKey server = TestKeys.of(FheParameters.G).server();

    @ParameterizedTest
    @EnumSource
    void newKeysAndCiphertextsWorkAfterEncoding(FheParameters set) {
        ClientKey key = ClientKey.generate(set);
        EvaluationKey evaluator =
                EvaluationKey.decode(key.generateEvaluationKey().encode());
        List<EncryptedInteger> inputs =
                EncryptedInteger.decodeAll(EncryptedInteger.encodeAll(List.of(key.encrypt(5, 4), key.encrypt(3, 2))));
        byte[] sum =
                evaluator.integers().add(inputs.get(0), inputs.get(1).resize(4)).encode();
        assertThat(ClientKey.decode(key.encode()).decrypt(EncryptedInteger.decode(sum)))
                .isEqualTo(8);
        assertThat(evaluator.parameters()).isEqualTo(set);
    }

    /** A stored secret key is a seed, so what follows from a seed must never change. */
    @ParameterizedTest
    @CsvSource({"G,0b7974099834e6c3", "F,e125d6cc8b4a206f", "PAPER_L_WEAK,0bd6a844d5515df7", "PAPER_M,4f2a5c34616cd5af"
    })
    void seededKeysStayTheSame(FheParameters set, String digest) {
        byte[] encoded = TestKeys.of(set).server().encode();
        assertThat(HexFormat.of().formatHex(Primitives.sha256().digest(encoded), 0, 8))
                .isEqualTo(digest);
    }

    @Test
    void theDefaultEvaluationKeyIsUnderElevenMegabytes() {
        assertThat(server.encode().length).isLessThan(11_000_000);
    }

    @Test
    void nothingThatIsEncryptedTwiceLooksTheSame() {
        EncryptedInteger zeros = client.encrypt(0, 2);
        List<EncryptedBit> bits = List.of(zeros.bit(0), zeros.bit(1), client.encrypt(false), client.encrypt(false));
        assertThat(bits.stream().map(bit -> ByteBuffer.wrap(bit.encode(), BODY, 64)))
                .doesNotHaveDuplicates();
        assertThat(client.generateEvaluationKey().encode())
                .isNotEqualTo(client.generateEvaluationKey().encode());
    }

    @Test
    void ciphertextsOfAnotherKeyAreRefusedEverywhere() {
        EncryptedInteger own = client.encrypt(1, 1);
        for (ClientKey other : List.of(
                ClientKey.generate(FheParameters.G),
                TestKeys.of(FheParameters.PAPER_M).client())) {
            EncryptedInteger foreign = other.encrypt(1, 1);
            EncryptedBit bit = foreign.bit(0);
            List<Runnable> uses = List.of(
                    () -> client.decrypt(foreign),
                    () -> client.decrypt(bit),
                    () -> server.not(bit),
                    () -> server.refresh(bit),
                    () -> server.nand(bit, bit),
                    () -> server.mux(own.bit(0), own.bit(0), bit),
                    () -> server.integers().add(own, foreign),
                    () -> server.integers().shiftLeft(foreign, 5),
                    () -> server.integers().multiply(foreign, 0),
                    () -> server.integers().lookUp(foreign, new long[1], 1),
                    () -> EncryptedInteger.of(List.of(own.bit(0), bit)),
                    () -> EncryptedInteger.encodeAll(List.of(own, foreign)));
            uses.forEach(use -> assertThatThrownBy(use::run).isInstanceOf(WrongKeyException.class));
        }
    }

    /** With the label forged, another key's phases are uniform: half are refused, and the rest are coin flips. */
    @ParameterizedTest
    @EnumSource
    void anotherSecretReadsNothing(FheParameters set) {
        ClientKey owner = TestKeys.of(set).client();
        ClientKey other = new ClientKey(set, TestKeys.seed("other"));
        int[] outcomes = new int[3];
        for (int[] vector : owner.encrypt(0, 2000).vectorsFor(owner.owner())) {
            try {
                outcomes[other.decrypt(new EncryptedBit(other.owner(), vector)) ? 1 : 0]++;
            } catch (DamagedDataException e) {
                outcomes[2]++;
            }
        }
        assertThat(outcomes[0]).isBetween(380, 620);
        assertThat(outcomes[1]).isBetween(380, 620);
        assertThat(outcomes[2]).isBetween(860, 1140);
    }

    @Test
    void flippedAndCutEncodingsAreDamaged() {
        NgsKey ring = new NgsKey(TestKeys.seed("ngs"));
        checkDamage(client.encode().expose(), bytes -> ClientKey.decode(SecretBytes.copyOf(bytes)));
        checkDamage(ring.encode().expose(), bytes -> NgsKey.decode(SecretBytes.copyOf(bytes)));
        checkDamage(client.publicKey().encode(), FhePublicKey::decode);
        checkDamage(client.encrypt(9, 4).resize(2).encode(), EncryptedInteger::decodeAll);
        checkDamage(server.encode(), EvaluationKey::decode);
        checkDamage(client.encrypt(true).encode(), EncryptedBit::decode);
        checkDamage(client.encrypt(9, 4).encode(), EncryptedInteger::decodeAll);
        checkDamage(ring.encryptScalar(1).encode(), NgsScalar::decode);
        checkDamage(ring.encryptVector(true).encode(), NgsVector::decode);
    }

    @Test
    void aRightChecksumDoesNotExcuseWrongContents() {
        byte[] packed = client.encrypt(1, 1).encode();
        byte[] integer = client.encrypt(1, 2).resize(1).encode();
        for (byte[] bytes : List.of(
                patched(integer, BODY, 0x7fffffff),
                patched(integer, BODY + 4, 0x02000000),
                patched(integer, BODY + 6, 0x7fffffff),
                patched(integer, BODY + 6, 0),
                patched(packed, BODY + 6, 0x7fffffff),
                patched(packed, BODY + 6, 1025),
                patched(packed, BODY + 6, 0),
                patched(packed, BODY + 10, -1),
                patched(integer, integer.length - 8, 1))) {
            assertThatThrownBy(() -> EncryptedInteger.decodeAll(bytes)).isInstanceOf(DamagedDataException.class);
        }
        assertThatThrownBy(() -> EvaluationKey.decode(patched(server.encode(), BODY, -1)))
                .hasMessageContaining("out of range");
        assertThatThrownBy(() -> EncryptedInteger.decode(patched(integer, 6, 0x09f60000)))
                .isInstanceOf(NewerFormatException.class);
    }

    @Test
    void oneKindOfKeyInPlaceOfTheOtherIsNamed() {
        assertThatThrownBy(() -> EvaluationKey.decode(client.encode().expose()))
                .hasMessageContaining("is a secret key");
        assertThatThrownBy(() -> ClientKey.decode(SecretBytes.copyOf(server.encode())))
                .hasMessageContaining("is an evaluation key");
        assertThatThrownBy(() ->
                        ClientKey.decode(SecretBytes.copyOf(client.publicKey().encode())))
                .hasMessage("This is a public key, which only encrypts; use the secret key");
        assertThatThrownBy(() -> FhePublicKey.decode(server.encode())).hasMessageContaining("use the public key");
    }

    @Test
    void valuesThatDoNotFitAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> client.encrypt(256, 8))
                .withMessageContaining("needs 9 bits");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> client.encrypt(-1, 64))
                .withMessageContaining("negative");
        assertThatIllegalArgumentException().isThrownBy(() -> client.encrypt(0, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> server.constant(BigInteger.TWO, 1));
        for (long outside : new long[] {128, -129, Long.MIN_VALUE}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> client.encryptSigned(outside, 8))
                    .withMessageContaining("with its sign");
        }
        assertThat(client.decrypt(client.encryptSigned(-128, 8))).isEqualTo(-128);
        assertThat(client.decrypt(client.encryptSigned(Long.MIN_VALUE, 64))).isEqualTo(Long.MIN_VALUE);
        assertThat(client.decrypt(client.encryptSigned(-1, 1))).isEqualTo(-1);
        assertThat(client.decrypt(client.encryptSigned(-3, 100))).isEqualTo(-3);
        assertThat(client.decrypt(client.encryptSigned(BigInteger.valueOf(-300), 100)))
                .isEqualTo(-300);
        BigInteger widest = BigInteger.ONE.shiftLeft(200).subtract(BigInteger.ONE);
        assertThat(client.decrypt(client.encrypt(widest, 200))).isEqualTo(widest);
    }

    @Test
    void matrixInversionSwapsRowsAndFindsSingularMatrices() {
        assertThat(MatrixInverse.of(new int[][] {{0, 1, 0}, {0, 0, -1}, {1, 1, 0}}, 131071)
                        .orElseThrow())
                .isDeepEqualTo(new int[][] {{-1, 0, 1}, {1, 0, 0}, {0, -1, 0}});
        assertThat(MatrixInverse.of(new int[][] {{1, 1, 0}, {0, 1, 1}, {1, 0, -1}}, 131071))
                .isEmpty();
    }

    private static void checkDamage(byte[] encoded, Consumer<byte[]> decode) {
        decode.accept(encoded);
        IntStream.concat(IntStream.range(0, BODY), new Random(1).ints(10, 0, encoded.length))
                .forEach(at -> {
                    byte[] flipped = encoded.clone();
                    flipped[at] ^= 0x20;
                    assertThatThrownBy(() -> decode.accept(flipped)).isInstanceOf(DamagedDataException.class);
                    assertThatThrownBy(() -> decode.accept(Arrays.copyOf(encoded, at)))
                            .isInstanceOf(DamagedDataException.class);
                });
    }

    static byte[] patched(byte[] encoded, int at, int value) {
        byte[] body = Arrays.copyOf(encoded, encoded.length - 4);
        ByteBuffer.wrap(body).putInt(at, value);
        return new Encoder().raw(body).finishWithChecksum();
    }
}
