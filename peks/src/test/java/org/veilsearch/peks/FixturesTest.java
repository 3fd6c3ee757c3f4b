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
 * What the first release wrote and, in the folder {@code 2}, what release 0.2.0 added, from fictional sample data. The files
 * are never made again: if a test here fails, the change would break what users have stored.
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
    void manyWordSearch() {
        ManyWordPrivateKey key = new ManyWordPrivateKey(TestKeys.wide());
        ManyWordPublicKey open = ManyWordPublicKey.decode(read("2/many-word-public-key"));
        ManyWordTrapdoor trapdoor = ManyWordTrapdoor.decode(read("2/many-word-trapdoor"));
        ManyWordTrapdoor other = key.trapdoor(OTHER_KEYWORD);
        ManyWordTag tag = ManyWordTag.decode(read("2/many-word-tag"));

        List<BitSet> found = new ManyWordScanner(List.of(trapdoor, other))
                .scan(List.of(ManyWordPack.wrap(ByteBuffer.wrap(read("2/many-word-pack")))));

        assertThat(key.publicKey().encode()).isEqualTo(read("2/many-word-public-key"));
        assertThat(key.trapdoor(KEYWORD).encode()).isEqualTo(read("2/many-word-trapdoor"));
        assertThat(trapdoor.test(open.tag(List.of(KEYWORD)).get(0))).isTrue();
        assertThat(List.of(trapdoor.test(tag), other.test(tag))).containsExactly(true, false);
        assertThat(found.get(0).stream()).containsExactly(1);
        assertThat(found.get(1).stream()).containsExactly(0);
    }

    @Test
    void keywordWraps() {
        SecretBytes name = SecretBytes.copyOf("A fictional name".repeat(2).getBytes(UTF_8));
        SecretBytes dataKey = SecretBytes.copyOf("A fictional key.".repeat(2).getBytes(UTF_8));
        List<byte[]> context = List.of(KEYWORD);
        WrapMasterKey master = WrapMasterKey.decode(secret("2/wrap-master-key"));
        WrapPublicKey open = WrapPublicKey.decode(read("2/wrap-public-key"));
        WrapUserKey user = WrapUserKey.decode(secret("2/wrap-user-key"));

        assertThat(master.publicKey().encode()).isEqualTo(read("2/wrap-public-key"));
        assertThat(master.extract(name).encode()).isEqualTo(secret("2/wrap-user-key"));
        assertThat(open.wrap(dataKey, List.of(name), context).encode()).isEqualTo(read("2/wrap"));
        assertThat(user.open(open, KeywordWrap.decode(read("2/wrap")), context)).isEqualTo(dataKey);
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
