package org.veilsearch.pre;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;

class CapsuleTest {
    private final RandomStream random = Seeded.stream("capsules");
    private final List<PrePrivateKey> users = Seeded.keys(PreParameters.N1024, 3, random);
    private final PrePrivateKey ann = users.get(0);
    private final PrePrivateKey bob = users.get(1);
    private final Encapsulation sent = ann.publicKey().encapsulate(random);

    @ParameterizedTest
    @EnumSource(PreParameters.class)
    void opensAtTheHopLimitAndGoesNoFurther(PreParameters set) {
        List<PrePrivateKey> keys = Seeded.keys(set, 2, random);
        ReEncryptionKey key = ReEncryptionKey.decode(Seeded.path(keys).get(0).encode());
        List<ReEncryptionKey> directions = List.of(key, key.inverse());
        Encapsulation made =
                PrePublicKey.decode(keys.get(0).publicKey().encode()).encapsulate(random);
        Capsule capsule = made.capsule();
        for (int hop = 0; hop < set.hopLimit(); hop++) {
            capsule = directions.get(hop % 2).reEncrypt(capsule, random);
        }
        Capsule last = Capsule.decode(capsule.encode());
        int holder = set.hopLimit() % 2;

        assertThat(last.hops()).isEqualTo(set.hopLimit());
        assertThat(PrePrivateKey.decode(keys.get(holder).encode()).open(last)).isEqualTo(made.key());
        assertThatThrownBy(() -> directions.get(holder).reEncrypt(last))
                .hasMessageContaining("allows " + set.hopLimit() + " hops");
    }

    @ParameterizedTest
    @EnumSource(PreParameters.class)
    void threePartiesArriveAtTheSameKey(PreParameters set) {
        List<PrePrivateKey> keys = Seeded.keys(set, 2, random);
        Delegation.Offer offer = Delegation.offer(keys.get(0));
        SecretBytes reply = Delegation.reply(keys.get(1), offer.toDelegatee());

        assertThat(Delegation.finish(offer.toProxy(), reply).encode())
                .isEqualTo(keys.get(0).reEncryptionKeyTo(keys.get(1)).encode());
        assertThatThrownBy(() -> Delegation.finish(Delegation.offer(keys.get(0)).toProxy(), reply))
                .hasMessageContaining("another offer");
        assertThatThrownBy(() -> Delegation.reply(keys.get(1), offer.toProxy()))
                .isInstanceOf(DamagedDataException.class);
    }

    @Test
    void anotherKeyIsRefused() {
        PrePrivateKey otherSet = PrePrivateKey.generate(PreParameters.EES1499EP1, random);
        Capsule forBob = ann.reEncryptionKeyTo(bob).reEncrypt(sent.capsule());

        assertThat(forBob.isFor(bob.publicKey())).isTrue();
        assertThat(forBob.isFor(ann.publicKey())).isFalse();
        assertThatThrownBy(() -> ann.open(forBob)).isInstanceOf(WrongKeyException.class);
        assertThatThrownBy(() -> bob.open(sent.capsule())).isInstanceOf(WrongKeyException.class);
        assertThatThrownBy(() -> bob.reEncryptionKeyTo(users.get(2)).reEncrypt(sent.capsule()))
                .isInstanceOf(WrongKeyException.class);
        assertThatThrownBy(() -> otherSet.open(forBob)).hasMessageContaining("EES1499EP1");
        assertThatThrownBy(() -> ann.reEncryptionKeyTo(otherSet)).isInstanceOf(WrongKeyException.class);
    }

    @Test
    void aFailedDecryptionIsAnErrorAndNeverAKey() {
        Capsule misaddressed = sent.capsule().afterHop(bob.publicKey().id, ciphertext -> ciphertext);
        assertThatThrownBy(() -> bob.open(misaddressed)).isInstanceOf(DamagedDataException.class);
        for (int i = 0; i < 1024; i += 31) {
            long[] oneBit = new long[1024];
            oneBit[i] = 1;
            Capsule altered = sent.capsule()
                    .afterHop(ann.publicKey().id, ciphertext -> ann.scheme.ring.add(ciphertext.clone(), 1, oneBit));
            assertThatThrownBy(() -> ann.open(altered)).hasMessageContaining("does not decrypt");
        }
    }

    @Test
    void nothingIsUsedTwice() {
        ReEncryptionKey key = ann.reEncryptionKeyTo(bob);
        assertThat(ann.publicKey().encapsulate().key())
                .isNotEqualTo(ann.publicKey().encapsulate().key());
        assertThat(key.reEncrypt(sent.capsule()).encode())
                .isNotEqualTo(key.reEncrypt(sent.capsule()).encode());
    }

    @Test
    void damagedEncodingsAreRefused() {
        byte[] encoded = sent.capsule().encode();
        assertThat(encoded).hasSize(1960);
        for (int i = 0; i < encoded.length; i += 7) {
            byte[] flipped = encoded.clone();
            flipped[i] ^= 4;
            byte[] cut = Arrays.copyOf(encoded, i);
            assertThatThrownBy(() -> Capsule.decode(flipped)).isInstanceOf(DamagedDataException.class);
            assertThatThrownBy(() -> Capsule.decode(cut)).isInstanceOf(DamagedDataException.class);
        }
        long[] beyond = new long[1024];
        beyond[1023] = PreParameters.N1024.modulus();
        assertThatThrownBy(() -> Capsule.decode(
                        sent.capsule().afterHop(0, unused -> beyond).encode()))
                .hasMessageContaining("out of range");
        assertThatThrownBy(() -> ReEncryptionKey.decode(new ReEncryptionKey(ann.scheme, 1, 2, new long[1024]).encode()))
                .hasMessageContaining("no inverse");
    }

    @Test
    void aNewerParameterSetIsNotDamage() {
        Format format = new Format("RECP", 1, "capsule");

        assertThatThrownBy(() -> Capsule.decode(format.encoder().u8(99).u8(~99).finishWithChecksum()))
                .isInstanceOf(NewerFormatException.class);
        assertThatThrownBy(() -> Capsule.decode(format.encoder().u8(99).u8(~1).finishWithChecksum()))
                .isInstanceOf(DamagedDataException.class);
    }

    @Test
    void aKeysIdTakesNothingFromItsFrame() {
        byte[] encoded = ann.publicKey().encode();
        MessageDigest hash = Primitives.sha256();
        hash.update(HexFormat.of().parseHex("5245504b01fe"));
        hash.update(encoded, Format.HEADER_BYTES, encoded.length - Format.HEADER_BYTES - Format.CHECKSUM_BYTES);

        assertThat(ann.publicKey().id).isEqualTo(ByteBuffer.wrap(hash.digest()).getLong());
    }

    @Test
    void rawOperationsCheckTheirPolynomials() {
        long[] message = UnsafeRawPre.randomMessage(PreParameters.N1024);
        long[] forBob =
                UnsafeRawPre.reEncrypt(ann.reEncryptionKeyTo(bob), UnsafeRawPre.encrypt(ann.publicKey(), message));
        assertThat(UnsafeRawPre.decrypt(bob, forBob)).isEqualTo(message);
        assertThat(UnsafeRawPre.decrypt(ann, forBob)).isNotEqualTo(message);

        message[5] = -1;
        forBob[5] = Long.MIN_VALUE;
        assertThatThrownBy(() -> UnsafeRawPre.encrypt(ann.publicKey(), message)).hasMessageContaining("from 0 to 1");
        assertThatThrownBy(() -> UnsafeRawPre.decrypt(bob, forBob)).hasMessageContaining("from 0 to 18432");
        assertThatThrownBy(() -> UnsafeRawPre.decrypt(bob, new long[5])).hasMessageContaining("1024 coefficients");
    }
}
