package org.veilsearch.peks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilsearch.peks.TestKeys.keyword;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.WrongKeyException;

class IbeTest {
    @ParameterizedTest
    @EnumSource
    void onlyTheIdentityDecrypts(NtruParameters set) {
        IbeMasterKey authority = IbeMasterKey.decode(new IbeMasterKey(TestKeys.lattice(set)).encode());
        IbePublicKey sender = IbePublicKey.decode(authority.publicKey().encode());
        IbeUserKey stranger = authority.extract(keyword(-1));
        for (int i = 0; i < 100; i++) {
            byte[] message = TestKeys.seeded(i).nextBytes(sender.messageBytes());
            IbeCiphertext ciphertext =
                    IbeCiphertext.decode(sender.encrypt(keyword(i), message).encode());

            assertThat(IbeUserKey.decode(authority.extract(keyword(i)).encode()).decrypt(ciphertext))
                    .isEqualTo(message);
            assertThatThrownBy(() -> stranger.decrypt(ciphertext)).isInstanceOf(WrongKeyException.class);
        }
    }

    @Test
    void refusesAMessageOfAnotherLengthAndAKeyOfAnotherKind() {
        IbeMasterKey authority = IbeMasterKey.generate(NtruParameters.N1024);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> authority.publicKey().encrypt(keyword(0), new byte[32]))
                .withMessageContaining("128 bytes");
        assertThatThrownBy(() -> PeksPrivateKey.decode(authority.encode())).isInstanceOf(DamagedDataException.class);
    }
}
