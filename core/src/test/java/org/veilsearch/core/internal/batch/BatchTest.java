package org.veilsearch.core.internal.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;

/** The batches of SHA-256 and AES-256 against the JDK. */
class BatchTest {
    private final Random random = new Random(1);

    static List<Kernel> forms() {
        return Kernel.available();
    }

    @ParameterizedTest
    @MethodSource("forms")
    void messagesOfEveryLengthHashSideBySide(Kernel form) {
        for (int count : new int[] {0, 1, 7, 17, 200}) {
            int[] ends = ends(IntStream.range(0, count).map(i -> i * 77 % 200));
            byte[] messages = bytes(count == 0 ? 0 : ends[count - 1]);
            for (byte[] prefix : Arrays.asList(null, bytes(64))) {
                ByteBuffer expected = ByteBuffer.allocate(32 * count);
                for (int i = 0, start = 0; i < count; start = ends[i++]) {
                    MessageDigest digest = Primitives.sha256();
                    digest.update(prefix == null ? new byte[0] : prefix);
                    expected.put(digest.digest(Arrays.copyOfRange(messages, start, ends[i])));
                }
                assertThat(BatchKernels.of(form).sha256(messages, ends, prefix)).isEqualTo(expected.array());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void eachRunOfBlocksIsEncryptedUnderItsOwnKey(Kernel form) {
        int[] ends = ends(IntStream.range(0, 71).map(i -> i * 30 % 71));
        byte[] keys = bytes(32 * ends.length);
        byte[] blocks = bytes(16 * ends[ends.length - 1] + 16);
        byte[] expected = blocks.clone();
        for (int i = 0, start = 0; i < ends.length; start = 16 * ends[i++]) {
            SecretBytes key = SecretBytes.copyOf(Arrays.copyOfRange(keys, 32 * i, 32 * i + 32));
            byte[] run = Arrays.copyOfRange(blocks, start, 16 * ends[i]);
            Primitives.apply(Primitives.aesBlocks(Cipher.ENCRYPT_MODE, key), run.clone(), run.length, run);
            System.arraycopy(run, 0, expected, start, run.length);
        }
        BatchKernels.of(form).aes256(blocks, keys, ends);
        assertThat(blocks).isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("forms")
    void partsOutsideTheirArraysAreRefused(Kernel form) {
        BatchKernels kernels = BatchKernels.of(form);
        for (int[] ends : List.of(new int[] {1, 33}, new int[] {2, 1}, new int[] {-1, 1})) {
            assertThatThrownBy(() -> kernels.sha256(new byte[32], ends, null))
                    .isInstanceOfAny(IllegalArgumentException.class, IndexOutOfBoundsException.class);
            assertThatThrownBy(() -> kernels.aes256(new byte[32], new byte[64], ends))
                    .isInstanceOfAny(IllegalArgumentException.class, IndexOutOfBoundsException.class);
        }
        assertThatThrownBy(() -> kernels.aes256(new byte[32], new byte[32], new int[] {1, 2}))
                .isInstanceOfAny(IllegalArgumentException.class, IndexOutOfBoundsException.class);
    }

    @Test
    void thePrfIsTheOneOfSingleInputs() {
        SecretBytes key = SecretBytes.copyOf(bytes(32));
        List<byte[]> fields = IntStream.range(0, 140).mapToObj(this::bytes).toList();
        ByteBuffer expected = ByteBuffer.allocate(32 * fields.size());
        fields.forEach(field -> expected.put(Primitives.prf(key, "purpose", field)));
        assertThat(Sha256Batch.prf(key, "purpose", fields)).isEqualTo(expected.array());
    }

    @Test
    void aCounterCarriesAcrossItsWords() throws GeneralSecurityException {
        byte[] counter = ByteBuffer.allocate(16).putLong(7).putLong(-3).array();
        byte[] keys = bytes(64);
        ByteBuffer expected = ByteBuffer.allocate(16 * 10);
        Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
        for (int i = 0; i < 2; i++) {
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(keys, 32 * i, 32, "AES"), new IvParameterSpec(counter));
            expected.put(cipher.doFinal(new byte[16 * 5]));
        }
        assertThat(AesBatch.streams(keys, counter, 5, 10)).isEqualTo(expected.array());
    }

    private static int[] ends(IntStream lengths) {
        int[] ends = lengths.toArray();
        Arrays.parallelPrefix(ends, Integer::sum);
        return ends;
    }

    private byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }
}
