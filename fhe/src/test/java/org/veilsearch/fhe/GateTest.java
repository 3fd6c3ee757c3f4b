package org.veilsearch.fhe;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.Kernel;

class GateTest {
    @ParameterizedTest
    @EnumSource
    void everyGateGivesEveryRowOnFreshAndOnComputedInputs(FheParameters set) {
        ClientKey client = TestKeys.of(set).client();
        EvaluationKey key = TestKeys.of(set).server();
        for (int row = 0; row < 16; row++) {
            boolean computed = row >= 8;
            List<Boolean> plain = List.of((row & 1) != 0, (row & 2) != 0, (row & 4) != 0);
            List<EncryptedBit> inputs = plain.stream()
                    .map(client::encrypt)
                    .map(bit -> computed ? key.refresh(bit) : bit)
                    .toList();
            checkEveryGate(client, key, inputs, plain);
        }
    }

    @ParameterizedTest
    @EnumSource
    void constantsAndRelatedInputsGiveTheRightBits(FheParameters set) {
        ClientKey client = TestKeys.of(set).client();
        EvaluationKey key = TestKeys.of(set).server();
        for (boolean bit : new boolean[] {false, true}) {
            EncryptedBit x = client.encrypt(bit);
            List<EncryptedBit> inputs = List.of(x, key.not(x), key.constant(false), key.constant(true));
            List<Boolean> plain = List.of(bit, !bit, false, true);
            for (int choice = 0; choice < 64; choice++) {
                List<Integer> picks = List.of(choice & 3, choice >> 2 & 3, choice >> 4);
                checkEveryGate(
                        client,
                        key,
                        picks.stream().map(inputs::get).toList(),
                        picks.stream().map(plain::get).toList());
            }
        }
    }

    /** A bootstrap would give another ciphertext, and would fail more often than the set allows. */
    @ParameterizedTest
    @EnumSource
    void equalCiphertextsNeverMeetInABootstrap(FheParameters set) {
        ClientKey client = TestKeys.of(set).client();
        EvaluationKey key = TestKeys.of(set).server();
        EncryptedBit x = client.encrypt(true);
        EncryptedBit y = client.encrypt(false);
        EncryptedBit once = key.and(x, y);
        EncryptedBit again = EncryptedBit.decode(key.and(y, x).encode());
        assertThat(key.or(once, again).encode()).isEqualTo(once.encode());
        assertThat(key.xor(once, again).encode()).isEqualTo(key.constant(false).encode());
        assertThat(key.majority(once, x, key.nand(x, y)).encode()).isEqualTo(x.encode());
        assertThat(key.xor(x, key.constant(true), y).encode())
                .isEqualTo(key.xnor(x, y).encode());
        assertThat(key.refresh(once).encode()).isNotEqualTo(once.encode());
    }

    @ParameterizedTest
    @EnumSource
    void everyKernelFormComputesWithTheSameKey(FheParameters set) {
        TestKeys keys = TestKeys.of(set);
        byte[] encoded = keys.server().encode();
        for (Kernel form : Kernel.available()) {
            EvaluationKey key = EvaluationKey.decode(encoded, form);
            for (int row = 0; row < 4; row++) {
                EncryptedBit output =
                        key.nand(keys.client().encrypt(row >= 2), keys.client().encrypt(row % 2 == 1));
                assertThat(Math.abs(keys.noise(output, row < 3)))
                        .as("%s", form)
                        .isLessThan(keys.space().eighth() / 2);
            }
        }
    }

    @Test
    void threadsShareAKeyAndGetWhatOneThreadGets() {
        TestKeys keys = TestKeys.of(FheParameters.G);
        EncryptedInteger bits = keys.client().encrypt(0x1_2345_6789L, 41);
        List<byte[]> together = IntStream.range(0, 40)
                .parallel()
                .mapToObj(i -> keys.server().xor(bits.bit(i), bits.bit(i + 1)).encode())
                .toList();
        for (int i = 0; i < together.size(); i++) {
            assertThat(together.get(i))
                    .isEqualTo(keys.server().xor(bits.bit(i), bits.bit(i + 1)).encode());
        }
    }

    private static void checkEveryGate(
            ClientKey client, EvaluationKey key, List<EncryptedBit> in, List<Boolean> plain) {
        EncryptedBit x = in.get(0);
        EncryptedBit y = in.get(1);
        EncryptedBit z = in.get(2);
        boolean a = plain.get(0);
        boolean b = plain.get(1);
        boolean c = plain.get(2);
        List<EncryptedBit> outputs = List.of(
                key.not(x),
                key.refresh(x),
                key.and(x, y),
                key.nand(x, y),
                key.or(x, y),
                key.nor(x, y),
                key.xor(x, y),
                key.xnor(x, y),
                key.xor(x, y, z),
                key.majority(x, y, z),
                key.mux(z, x, y));
        assertThat(outputs.stream().map(client::decrypt))
                .as("inputs %s", plain)
                .containsExactly(
                        !a,
                        a,
                        a && b,
                        !(a && b),
                        a || b,
                        !(a || b),
                        a ^ b,
                        a == b,
                        a ^ b ^ c,
                        a == b ? a : c,
                        c ? a : b);
    }
}
