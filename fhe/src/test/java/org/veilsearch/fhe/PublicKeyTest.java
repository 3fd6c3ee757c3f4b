package org.veilsearch.fhe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.RandomStream;

/** The public key, and the packed integers that it and the secret key of set G write. */
class PublicKeyTest {
    private final TestKeys keys = TestKeys.of(FheParameters.G);
    private final ClientKey client = keys.client();
    private final FhePublicKey open = FhePublicKey.decode(client.publicKey().encode());

    @Test
    void aStrangersValueMeetsTheOwnersInASum() {
        EncryptedInteger sent =
                EncryptedInteger.decode(open.encryptSigned(-100, 8).encode());
        EncryptedInteger sum = keys.server().integers(1).add(sent, client.encryptSigned(58, 8));
        assertThat(client.decrypt(EncryptedInteger.decode(sum.encode()))).isEqualTo(-42);
        assertThat(client.decrypt(open.encrypt(true))).isTrue();
        assertThatThrownBy(() -> ClientKey.generate(FheParameters.G).decrypt(sent))
                .isInstanceOf(WrongKeyException.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 32, 1024, 1025, 2100})
    void aFreshValueTakesThreeKilobytesForEachThousandBits(int width) {
        BigInteger value = new BigInteger(width, new Random(width)).setBit(width - 1);
        for (EncryptionKey key : List.of(open, client)) {
            byte[] encoded = key.encrypt(value, width).encode();
            assertThat(encoded).hasSize(38 + 3072 * ((width + 1023) / 1024));
            assertThat(EncryptedInteger.decode(encoded).encode()).isEqualTo(encoded);
            assertThat(client.decrypt(EncryptedInteger.decode(encoded))).isEqualTo(value);
        }
    }

    @Test
    void packedAndComputedValuesShareAFile() {
        EncryptedInteger x = open.encrypt(200, 8);
        byte[] file = EncryptedInteger.encodeAll(
                List.of(x, x.asSigned(), x.resize(4), x.asSigned().resize(12)));
        assertThat(EncryptedInteger.decodeAll(file).stream()
                        .map(value -> client.decrypt(value).intValue()))
                .containsExactly(200, -56, 8, -56);
    }

    /** Noise that is too narrow would lose security, and no result would show it. */
    @Test
    void theKeyAndItsCiphertextsHideBehindWideNoise() {
        NgsRing ring = NgsRing.WIDE;
        int[] g = keys.ring().phase(FhePublicKey.FORMAT.decodeWithChecksum(open.encode(), in -> {
            Owner.read(in);
            return ring.read(in);
        }));
        NoiseTest.check("G public key", Math.sqrt(10.5), g.length, k -> TestKeys.centred(g[k], ring.modulus()));

        // Under h = 1000, a ciphertext of zeros shows both r and e.
        int[] thousand = new int[NgsRing.DEGREE];
        thousand[0] = 1000;
        Encoder out = new Encoder();
        ((PackedBits) new FhePublicKey(client.owner(), thousand)
                        .encrypt(PlainInteger.of(0, 1, false), RandomStream.keyed(TestKeys.seed("public")))
                        .vectorsFor(client.owner()))
                .writeTo(out);
        int[] c = FhePublicKey.FORMAT.decodeFields(out.finish(), in -> {
            in.i32();
            return ring.read(in);
        });
        NoiseTest.check(
                "G e", Math.sqrt(10.5), c.length, k -> TestKeys.centred(TestKeys.centred(c[k], ring.modulus()), 1000));
        NoiseTest.check("G r", 1000 * Math.sqrt(2 / 3.0), c.length, k -> TestKeys.centred(c[k], ring.modulus()));
    }

    /** Senders keep a public key, and files keep what it wrote. */
    @Test
    void whatASeedGivesStaysTheSame() {
        byte[] ciphertext = open.encrypt(PlainInteger.of(-5, 32, true), RandomStream.keyed(TestKeys.seed("public")))
                .encode();
        assertThat(List.of(open.encode(), ciphertext).stream()
                        .map(bytes ->
                                HexFormat.of().formatHex(Primitives.sha256().digest(bytes), 0, 8)))
                .containsExactly("9c1388383ab6afb3", "8c1ab11d3cd4b454");
        assertThat(ClientKey.decode(client.encode()).publicKey().encode()).isEqualTo(open.encode());
    }

    @Test
    void otherSetsHaveNeither() {
        ClientKey older = TestKeys.of(FheParameters.F).client();
        assertThatThrownBy(older::publicKey).hasMessage("Set F has no public key; make a key of set G");
        int setF = 0x01fe0000;
        assertThatThrownBy(() -> FhePublicKey.decode(KeysTest.patched(open.encode(), 6, setF)))
                .isInstanceOf(DamagedDataException.class)
                .hasMessageContaining("no public keys");
        assertThatThrownBy(() -> EncryptedInteger.decode(
                        KeysTest.patched(open.encrypt(1, 1).encode(), 6, setF)))
                .isInstanceOf(DamagedDataException.class)
                .hasMessageContaining("no packed integers");
    }
}
