package org.veilsearch.fhe;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.core.VeilsearchException;

class BristolReaderTest {
    /** From two values of 2 bits: the bitwise AND, then the constant 1, NOT bit 0, bit 1, and bit 0 XOR bit 2. */
    static final String EVERY_GATE = """
            5 10
            2 2 2
            2 2 4

            4 2 0 1 2 3 4 5 MAND
            1 1 1 6 EQ
            1 1 0 7 INV
            1 1 1 8 EQW
            2 1 0 2 9 XOR
            """;

    @Test
    void messagesHaveTheFilesDigitsInEveryLocale(@TempDir Path folder) throws IOException {
        Path cut = Files.writeString(folder.resolve("cut.txt"), EVERY_GATE.replace("2 1 0 2 9 XOR\n", ""));
        Locale usual = Locale.getDefault(Locale.Category.FORMAT);
        Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag("ar-u-nu-arab"));
        try {
            assertThatExceptionOfType(VeilsearchException.class)
                    .isThrownBy(() -> Circuit.read(cut))
                    .withMessageContaining("after 4 of its 5 gates");
        } finally {
            Locale.setDefault(Locale.Category.FORMAT, usual);
        }
    }

    @Test
    void everyGateIsReadHoweverTheFileWasSaved(@TempDir Path folder) throws IOException {
        for (byte[] bytes : List.of(
                EVERY_GATE.getBytes(UTF_8),
                ("\uFEFF" + EVERY_GATE.replace("\n", " \r\n") + "\u001a").getBytes(UTF_8),
                ("\n\n" + EVERY_GATE.replace(' ', '\t').toLowerCase(Locale.ROOT).strip()).getBytes(UTF_8),
                EVERY_GATE.replace(' ', '\u00a0').replace('\n', '\r').getBytes(UTF_8),
                EVERY_GATE.getBytes(UTF_16),
                ("\uFEFF" + EVERY_GATE).getBytes(UTF_16LE))) {
            Circuit circuit = Circuit.read(Files.write(folder.resolve("circuit.txt"), bytes));
            assertThat(circuit.inputWidths()).containsExactly(2, 2);
            assertThat(circuit.outputWidths()).containsExactly(2, 4);
            for (int in = 0; in < 16; in++) {
                int second = 1 | (~in & 1) << 1 | (in & 2) << 1 | ((in ^ in >> 2) & 1) << 3;
                assertThat(Plain.run(circuit.netlist(), in)).isEqualTo((in & in >> 2) | second << 2);
            }
        }
    }

    @Test
    void constantsRepeatsAndUnusedGatesCostNothing() {
        Circuit circuit = Circuit.parse("""
                7 9
                1 2
                1 1
                2 1 0 1 2 AND
                2 1 1 0 3 AND
                2 1 2 3 4 AND
                1 1 1 5 EQ
                2 1 4 5 6 AND
                2 1 0 1 7 XOR
                2 1 6 5 8 XOR
                """);
        assertThat(circuit.gateCount()).isEqualTo(1);
        assertThat(List.of(0, 1, 2, 3).stream().map(in -> Plain.run(circuit.netlist(), in)))
                .containsExactly(1L, 1L, 1L, 0L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                        | 1 | it is empty
            1 3 3                                     | 1 | starts with two numbers
            /1 x                                      | 2 | found 'x'
            -1 3                                      | 1 | found '-1'
            1 99999999999                             | 1 | up to 9 digits
            1 3/1 2                                   | 2 | ends before the widths
            1 3/32 32 33                              | 2 | older Bristol Format
            1 3/1 0                                   | 2 | at least 1
            1 3/1 2/0                                 | 3 | needs an output
            1 3/1 4                                   | 2 | only 3 wires
            1 999999999/1 999999999                   | 2 | the limit is
            999999999 999999999/1 2/1 1/2 1 0 1 2 AND | 4 | ends after 1 of
            1 3/1 2/1 1//2 1 0 1 2 NAND               | 5 | not in 'NAND'
            1 3/1 2/1 1/2 1 0 2 AND                   | 4 | 3 wires before AND
            1 3/1 2/1 1/1 2 0 1 2 AND                 | 4 | 3 wires before AND
            1 3/1 2/1 1/MAND                          | 4 | wires before MAND
            1 3/1 2/1 1/2 1 0 3 2 AND                 | 4 | no wire 3
            1 3/1 2/1 1/2 1 0 2 2 AND                 | 4 | read before it is set
            1 3/1 2/1 1/2 1 0 1 1 XOR                 | 4 | already has a value
            2 3/1 2/1 1/1 1 0 2 INV/1 1 1 2 INV       | 5 | already has a value
            1 3/1 2/1 1/1 1 2 2 EQ                    | 4 | 0 or 1
            1 4/1 2/1 1/1 1 0 2 INV                   | 3 | no gate sets wire 3
            1 4/1 2/1 1/1 1 0 3 INV//1 1 0 2 INV      | 6 | comes after them
            """)
    void aMalformedCircuitIsRefusedWithItsLine(String text, int line, String problem) {
        assertThatExceptionOfType(MalformedCircuitException.class)
                .isThrownBy(() -> Circuit.parse(text.replace('/', '\n')))
                .withMessageContainingAll("line " + line + ":", problem)
                .matches(e -> e.line() == line);
    }

    @Test
    void anAlteredCircuitIsRefusedOrRuns() {
        Random random = new Random(1);
        int accepted = 0;
        for (int round = 0; round < 5000; round++) {
            char[] text = EVERY_GATE.toCharArray();
            random.ints(1 + random.nextInt(3), 0, text.length)
                    .forEach(at -> text[at] = "0123456789 \n-A".charAt(random.nextInt(14)));
            try {
                Circuit circuit = Circuit.parse(new String(text));
                int bits = circuit.outputWidths().stream().reduce(0, Integer::sum);
                assertThat(Plain.run(circuit.netlist(), 5)).isLessThan(1L << bits);
                accepted++;
            } catch (MalformedCircuitException e) {
                assertThat(e.line()).isBetween(1, 12);
            }
        }
        assertThat(accepted).isBetween(50, 2500);
    }

    /** The inputs are one number, with the first value lowest. The AES pair is that of FIPS 197. */
    @ParameterizedTest
    @CsvSource({
        "adder64,00000000000000020fffffffffffffff,1000000000000001",
        "sub64,00000000000000070000000000000005,fffffffffffffffe",
        "neg64,10,fffffffffffffff0",
        "zero_equal,0,1",
        "zero_equal,8000000000000000,0",
        "mult64,00000001000000030000000500000007,1600000015",
        "aes_128,00112233445566778899aabbccddeeff000102030405060708090a0b0c0d0e0f,69c4e0d86a7b0430d8cdb78070b4c55a"
    })
    void publishedCircuitsKeepTheirFunction(String name, String inputs, String output) throws IOException {
        Path file = Path.of("../../shared/data/circuits", name + ".txt");
        assumeTrue(Files.exists(file), "The published Bristol circuits are not beside the repository");
        assertThat(Plain.run(Circuit.read(file).netlist(), new BigInteger(inputs, 16))
                        .toString(16))
                .isEqualTo(output);
    }
}
