package org.veilsearch.peks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;

/**
 * What the first release wrote, from fictional sample data. The files are never made again: if a test here fails, the
 * change would break what users have stored.
 */
class FixturesTest {
    private static final byte[] KEYWORD = "fictional merger".getBytes(UTF_8);
    private static final byte[] OTHER_KEYWORD = "fictional lunch".getBytes(UTF_8);

    @ParameterizedTest
    @EnumSource(names = {"N1024", "N2048", "PAPER_N512_INSECURE", "PAPER_N1024_WEAK"})
    void keywordSearch(NtruParameters set) {
        PeksPrivateKey key = TestKeys.key(set);
        Trapdoor trapdoor = Trapdoor.decode(read(set + "-trapdoor"));
        Trapdoor other = key.trapdoor(OTHER_KEYWORD);
        CompactTag tag = CompactTag.decode(read(set + "-tag"));
        PaperTag paperTag = PaperTag.decode(read(set + "-paper-tag"));

        assertThat(key.publicKey().encode()).isEqualTo(read(set + "-public-key"));
        assertThat(key.trapdoor(KEYWORD).encode()).isEqualTo(read(set + "-trapdoor"));
        assertThat(trapdoor.test(PeksPublicKey.decode(read(set + "-public-key")).tag(KEYWORD)))
                .isTrue();
        assertThat(List.of(trapdoor.test(tag), trapdoor.test(paperTag))).containsOnly(true);
        assertThat(List.of(other.test(tag), other.test(paperTag))).containsOnly(false);
    }

    @ParameterizedTest
    @EnumSource(names = {"N1024", "N2048", "PAPER_N512_INSECURE", "PAPER_N1024_WEAK"})
    void packOfTags(NtruParameters set) {
        TagScanner scanner = new TagScanner(List.of(
                Trapdoor.decode(read(set + "-trapdoor")), TestKeys.key(set).trapdoor(OTHER_KEYWORD)));

        List<BitSet> found = scanner.scan(List.of(TagPack.wrap(ByteBuffer.wrap(read(set + "-pack")))));

        assertThat(found.get(0).stream()).containsExactly(1);
        assertThat(found.get(1).stream()).containsExactly(0);
    }

    @Test
    void identityBasedEncryption() {
        byte[] identity = "fictional@example.org".getBytes(UTF_8);
        byte[] message = "A fictional key.".repeat(8).getBytes(UTF_8);
        IbeMasterKey master = IbeMasterKey.decode(secret("ibe-master-key"));
        IbeUserKey user = IbeUserKey.decode(secret("ibe-user-key"));
        IbeCiphertext stored = IbeCiphertext.decode(read("ibe-ciphertext"));

        assertThat(master.publicKey().encode()).isEqualTo(read("ibe-public-key"));
        assertThat(master.extract(identity).encode()).isEqualTo(secret("ibe-user-key"));
        assertThat(user.decrypt(stored)).isEqualTo(message);
        assertThat(user.decrypt(IbePublicKey.decode(read("ibe-public-key")).encrypt(identity, message)))
                .isEqualTo(message);
        assertThatThrownBy(() -> master.extract(KEYWORD).decrypt(stored)).isInstanceOf(WrongKeyException.class);
    }

    @Test
    void deterministicEncryption() {
        EsePrivateKey key = EsePrivateKey.decode(secret("ese-private-key"));

        assertThat(key.publicKey().encode()).isEqualTo(read("ese-public-key"));
        assertThat(EsePublicKey.decode(read("ese-public-key")).encrypt(KEYWORD)).isEqualTo(read("ese-ciphertext"));
        assertThat(key.decrypt(read("ese-ciphertext"))).isEqualTo(KEYWORD);
    }

    private static byte[] read(String name) {
        try (InputStream in = FixturesTest.class.getResourceAsStream("/fixtures/" + name + ".bin")) {
            return requireNonNull(in, name).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static SecretBytes secret(String name) {
        return SecretBytes.copyOf(read(name));
    }
}
