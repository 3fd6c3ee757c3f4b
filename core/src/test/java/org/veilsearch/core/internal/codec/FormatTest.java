package org.veilsearch.core.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;

class FormatTest {
    private static final Format FORMAT = new Format("TEST", 1, "sample");

    private final byte[] sample =
            FORMAT.encoder().list(List.of("Straße", ""), Encoder::string).finishWithChecksum();

    @Test
    void hasOneSpellingForEachField() {
        byte[] bytes = FORMAT.encoder()
                .flag(true)
                .i64(-2)
                .string("é")
                .packed(new int[] {1, 2}, 4)
                .finish();

        assertThat(HexFormat.of().formatHex(bytes)).isEqualTo("5445535401fe" + "01fffffffffffffffe00000002c3a921");
        assertThat(read(sample)).containsExactly("Straße", "");
    }

    @Test
    void packsEveryWidth() {
        Random random = new Random(3);
        for (int width = 1; width <= 30; width++) {
            int bits = width;
            int[] values = random.ints(64, -(1 << (bits - 1)), 1 << (bits - 1)).toArray();
            byte[] bytes = FORMAT.encoder().packed(values, bits).finish();

            assertThat(bytes).hasSize(Format.HEADER_BYTES + 8 * bits);
            assertThat(FORMAT.<int[]>decode(bytes, in -> in.packedSigned(64, bits)))
                    .isEqualTo(values);
        }
    }

    @Test
    void everyFlipAndEveryOtherLengthIsDamage() {
        for (int bit = 0; bit < 8 * sample.length; bit++) {
            byte[] flipped = sample.clone();
            flipped[bit / 8] ^= (byte) (1 << (bit % 8));
            assertThatThrownBy(() -> read(flipped)).isInstanceOf(DamagedDataException.class);
        }
        for (int length = 0; length < sample.length + 5; length++) {
            byte[] resized = Arrays.copyOf(sample, length);
            if (length != sample.length) {
                assertThatThrownBy(() -> read(resized)).isInstanceOf(DamagedDataException.class);
            }
        }
    }

    @Test
    void aLaterVersionIsNotDamage() {
        assertThatThrownBy(() -> read(new Format("TEST", 2, "sample").encoder().finish()))
                .isInstanceOf(NewerFormatException.class)
                .hasMessageContainingAll("sample", "version 2", "upgrade");
    }

    @Test
    void readsEveryEarlierVersionAndTellsWhich() {
        Format third = new Format("TEST", 3, "sample");
        for (int version = 1; version <= 3; version++) {
            byte[] bytes = new Format("TEST", version, "sample").encoder().finishWithChecksum();
            assertThat(third.decodeWithChecksum(bytes, Decoder::version)).isEqualTo(version);
        }
        assertThatThrownBy(() -> third.decode(HexFormat.of().parseHex("5445535400ff"), Decoder::version))
                .isInstanceOf(DamagedDataException.class);
        assertThat(third.label()).isEqualTo(FORMAT.header()).isNotEqualTo(third.header());
    }

    @Test
    void tellsANewerParameterSetFromADamagedOne() {
        Function<Decoder, Integer> set = in -> in.parameterSet(new Integer[] {1, 2}, number -> number);

        assertThat(FORMAT.decode(FORMAT.encoder().parameterSet(2).finish(), set))
                .isEqualTo(2);
        assertThatThrownBy(() -> FORMAT.decode(FORMAT.encoder().parameterSet(3).finish(), set))
                .isInstanceOf(NewerFormatException.class)
                .hasMessageContainingAll("parameter set 3", "upgrade");
        assertDamaged(FORMAT.encoder().u8(3).u8(~2), set);
    }

    @Test
    void refusesLengthsAndSpellingsThatNoEncoderWrites() {
        assertDamaged(FORMAT.encoder().i32(Integer.MAX_VALUE), Decoder::bytes);
        assertDamaged(FORMAT.encoder().i32(-1), in -> in.list(Decoder::u8));
        assertDamaged(FORMAT.encoder().u8(2), Decoder::flag);
        assertDamaged(FORMAT.encoder().u8(0).u8(0), Decoder::flag);
        assertDamaged(FORMAT.encoder().bytes(new byte[] {(byte) 0xc0, (byte) 0x80}), Decoder::string);
        assertDamaged(FORMAT.encoder().packed(new int[] {3, 13}, 4), in -> in.packed(2, 4, 13));
    }

    private static void assertDamaged(Encoder out, Function<Decoder, ?> body) {
        assertThatThrownBy(() -> FORMAT.decode(out.finish(), body)).isInstanceOf(DamagedDataException.class);
    }

    private static List<String> read(byte[] bytes) {
        return FORMAT.decodeWithChecksum(bytes, in -> in.list(Decoder::string));
    }
}
