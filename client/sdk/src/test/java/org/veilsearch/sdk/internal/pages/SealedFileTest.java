package org.veilsearch.sdk.internal.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.SizeClass;
import org.veilsearch.sdk.internal.state.ClientMemory;

class SealedFileTest {
    private static final SecretBytes KEY = SecretBytes.random(32);
    private static final int SEALED = PageCipher.SEALED_PAGE_BYTES;

    private final ClientMemory memory = new ClientMemory(1 << 16);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 4088, 4089, 8184, 8185, 8192, 16_376, 300_001})
    void anyPartOfAnyLengthComesBackAndTheSizeIsAClass(int length) throws IOException {
        byte[] content = random(length);
        byte[] sealed = seal(content);
        long padded = SizeClass.of(length + 8L, 4096);
        assertThat((long) sealed.length).isEqualTo(PageCipher.START + padded + 16 * ((padded + 8191) / 8192));
        try (SealedFile file = open(sealed, KEY, "here")) {
            PagedInput in = file.content();
            assertThat(in.bytesAt(0, in.length())).isEqualTo(content);
            ByteBuffer plain = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
            for (int at = 8180; at < Math.min(8200, length - 8); at++) {
                assertThat(in.readLong(at)).isEqualTo(plain.getLong(at));
                assertThat(in.readInt(at)).isEqualTo(plain.getInt(at));
                assertThat(in.slice("", 7, length - 7L).readShort(at - 7L)).isEqualTo(plain.getShort(at));
            }
            assertThatThrownBy(() -> in.readByte(length)).isInstanceOf(DamagedDataException.class);
            assertThatThrownBy(() -> in.slice("", 0, length / 2).readInt(length / 2 - 3L))
                    .isInstanceOf(DamagedDataException.class);
            assertThat(memory.pages().estimatedSize()).isBetween(1L, 6L);
        }
        assertThat(memory.pages().asMap()).as("closing releases the pages").isEmpty();
    }

    @Test
    void anExtractIsKeptForItsOwnFileUntilThatCloses() throws IOException {
        byte[] text = random(1000);
        byte[] sealed = seal(new byte[10]);
        try (SealedFile one = open(sealed, KEY, "here");
                SealedFile other = open(sealed, KEY, "here")) {
            one.extract(0, () -> text);

            assertThat(one.extract(0, () -> new byte[0])).isEqualTo(text);
            assertThat(one.extract(1, () -> new byte[0])).isEmpty();
            assertThat(other.extract(0, () -> new byte[0])).isEmpty();
        }
        assertThat(memory.pages().asMap()).isEmpty();
    }

    @Test
    void equalContentUnderOneKeyAndContextSharesNoKeyStream() throws IOException {
        byte[] first = seal(new byte[3 * 8192]);
        byte[] second = seal(new byte[3 * 8192]);
        Set<ByteBuffer> starts = new HashSet<>();
        for (int page = 0; page < 3; page++) {
            starts.add(ByteBuffer.wrap(first, PageCipher.START + page * SEALED, 16));
            starts.add(ByteBuffer.wrap(second, PageCipher.START + page * SEALED, 16));
        }
        assertThat(starts).hasSize(6);
    }

    @Test
    void aFlippedCutSwappedOrMisplacedFileIsDamaged() throws IOException {
        byte[] whole = seal(random(30_000));
        List<byte[]> damaged = new ArrayList<>();
        for (int at = 0; at < whole.length; at += at < 60 ? 1 : 997) {
            byte[] flipped = whole.clone();
            flipped[at] ^= 1;
            damaged.add(flipped);
            damaged.add(Arrays.copyOf(whole, at));
        }
        damaged.add(Arrays.copyOf(whole, PageCipher.START + 2 * SEALED));
        damaged.add(Arrays.copyOf(whole, whole.length + 1));
        byte[] swapped = whole.clone();
        System.arraycopy(whole, PageCipher.START, swapped, PageCipher.START + SEALED, SEALED);
        damaged.add(swapped);
        byte[] mixed = whole.clone();
        System.arraycopy(seal(random(30_000)), PageCipher.START, mixed, PageCipher.START, SEALED);
        damaged.add(mixed);
        for (byte[] bytes : damaged) {
            assertThatThrownBy(() -> readAll(bytes, KEY, "here")).isInstanceOf(DamagedDataException.class);
        }
        assertThatThrownBy(() -> readAll(whole, KEY, "elsewhere")).isInstanceOf(DamagedDataException.class);
        assertThatThrownBy(() -> readAll(whole, SecretBytes.random(32), "here"))
                .isInstanceOf(DamagedDataException.class);
        assertThat(readAll(whole, KEY, "here")).isEqualTo(random(30_000));
    }

    private byte[] readAll(byte[] sealed, SecretBytes key, String context) throws IOException {
        try (SealedFile file = open(sealed, key, context)) {
            return file.content().bytesAt(0, file.content().length());
        }
    }

    private SealedFile open(byte[] sealed, SecretBytes key, String context) throws IOException {
        return new SealedFile(Files.write(folder.resolve("file"), sealed), key, context, memory.pages());
    }

    private static byte[] seal(byte[] content) throws IOException {
        ByteArrayOutputStream sealed = new ByteArrayOutputStream();
        try (OutputStream out = new PageWriter(sealed, KEY, "here")) {
            out.write(content);
        }
        return sealed.toByteArray();
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }
}
