package org.veilsearch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.fhe.ClientKey;
import org.veilsearch.fhe.FheParameters;

class FheCommandsTest {
    /** The sum of two integers of two bits, and its carry. */
    private static final String ADDER = """
            7 11
            2 2 2
            2 2 1

            2 1 0 2 4 AND
            2 1 1 3 5 XOR
            2 1 1 3 6 AND
            2 1 4 5 7 AND
            2 1 0 2 8 XOR
            2 1 4 5 9 XOR
            2 1 6 7 10 XOR
            """;

    private static final Shell OWNER = new Shell(Path.of("no home"), URI.create(""));
    private static final Shell STRANGER = OWNER.with("VEILSEARCH_PASSPHRASE", "");

    @TempDir
    @SuppressWarnings("NullAway.Init")
    static Path shared;

    /** A secret key as the library encodes it, whose use takes no stretching of a passphrase, and values under it. */
    @BeforeAll
    static void writeUnsealedKeysAndValues() throws IOException {
        ClientKey key = ClientKey.generate(FheParameters.G);
        Files.write(shared.resolve("secret.key"), key.encode().expose());
        Files.write(shared.resolve("eval.key"), key.generateEvaluationKey().encode());
        Files.write(shared.resolve("yes"), key.encrypt(1, 1).encode());
        Files.write(shared.resolve("six"), key.encrypt(6, 4).encode());
        Files.write(shared.resolve("three"), key.encrypt(3, 4).encode());
        Files.write(shared.resolve("minus7"), key.encryptSigned(-7, 4).encode());
        Files.write(shared.resolve("wide"), key.encrypt(0, 1025).encode());
        Files.writeString(shared.resolve("adder"), ADDER);
    }

    @Test
    void strangersEncryptAndComputeAndOnlyThePassphraseDecrypts(@TempDir Path folder) throws IOException {
        Path secret = folder.resolve("keys/secret.key");
        Path evaluation = folder.resolve("keys/eval.key");
        Path open = folder.resolve("keys/public.key");
        Path circuit = Files.writeString(folder.resolve("adder.txt"), ADDER);
        Path three = folder.resolve("three");
        Path two = folder.resolve("two");
        Path sum = folder.resolve("sum");
        assertThat(STRANGER.fail(1, "fhe", "keygen", "--out", secret.getParent()))
                .contains("set VEILSEARCH_PASSPHRASE");
        assertThat(secret.getParent()).doesNotExist();
        OWNER.succeed("fhe", "keygen", "--out", secret.getParent());
        OWNER.succeed("fhe", "encrypt", "--key", secret, "--bits", 2, "3", "-o", three);
        STRANGER.succeed("fhe", "encrypt", "--key", open, "--bits", 2, "0x2", "-o", two);
        STRANGER.succeed(
                "fhe", "eval", "--key", evaluation, "--circuit", circuit, "--threads", 2, three, two, "-o", sum);
        assertThat(OWNER.succeed("fhe", "decrypt", "--key", secret, sum).out()).isEqualTo("0x1\n0x1\n");

        assertThat(STRANGER.fail(1, "fhe", "decrypt", "--key", secret, sum))
                .contains("The secret key needs a passphrase");
        assertThat(OWNER.fail(1, "fhe", "keygen", "--out", secret.getParent())).contains("already has a key");
        assertThat(OWNER.fail(1, "fhe", "decrypt", "--key", evaluation, sum)).contains("use the secret key");
        assertThat(OWNER.fail(1, "fhe", "decrypt", "--key", open, sum)).contains("only encrypts");
        assertThat(OWNER.fail(1, "fhe", "eval", "--key", secret, "--op", "not", two, "-o", sum))
                .contains("use the evaluation key");
        assertThat(OWNER.fail(1, "fhe", "eval", "--key", evaluation, "--circuit", circuit, three, "-o", sum))
                .contains("[2, 2]");
        Files.writeString(circuit, ADDER.replace("1 3 6 AND", "1 3 6 NOR"));
        assertThat(OWNER.fail(1, "fhe", "eval", "--key", evaluation, "--circuit", circuit, three, two, "-o", sum))
                .containsIgnoringCase("line 7");
        assertThat(OWNER.fail(1, "fhe", "decrypt", "--key", shared.resolve("secret.key"), sum))
                .contains("not to key");
    }

    @Test
    void anUnsealedKeyOpensAndCanBeSealed(@TempDir Path folder) throws IOException {
        ClientKey key = ClientKey.generate(FheParameters.F);
        Path secret = Files.write(folder.resolve("secret.key"), key.encode().expose());
        Path value = folder.resolve("value");
        STRANGER.succeed("fhe", "encrypt", "--key", secret, "--bits", 12, "--signed", "-0x2a", "-o", value);
        assertThat(STRANGER.fail(1, "fhe", "encrypt", "--key", secret, "--bits", 2, "1", "-o", secret, "--yes"))
                .contains("never overwritten");

        STRANGER.with("VEILSEARCH_NEW_PASSPHRASE", "correct horse").succeed("fhe", "passphrase", "--key", secret);
        assertThat(OWNER.succeed("fhe", "decrypt", "--key", secret, value).out())
                .isEqualTo("-0x02a\n");
        assertThat(OWNER.with("VEILSEARCH_PASSPHRASE", "wrong").fail(1, "fhe", "decrypt", "--key", secret, value))
                .contains("The passphrase does not open");
        assertThat(OWNER.fail(1, "fhe", "encrypt", "--key", secret, "--bits", 2, "1", "-o", secret, "--yes"))
                .contains("never overwritten");
        byte[] sealed = Files.readAllBytes(secret);
        assertThat(HexFormat.of().formatHex(sealed))
                .doesNotContain(HexFormat.of().formatHex(key.encode().expose(), 8, 40));
        sealed[sealed.length / 2] ^= 1;
        assertThat(OWNER.fail(1, "fhe", "decrypt", "--key", Files.write(secret, sealed), value))
                .contains("not an intact secret key");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            add @six @three | 9
            add @six --plain 11 --overflow | 1 1
            subtract @six --plain-first 2 --overflow | 12 1
            multiply @minus7 --plain -1 --overflow | 7 0
            divide @minus7 --plain 2 | -3
            remainder @six --plain-first 15 | 3
            subtract @six @three | 3
            multiply @three @three | 9
            negate @three | 13
            abs @minus7 | 7
            min @six @three | 3
            max @three @six | 6
            less-than @three --plain 3 | 0
            less-or-equal @three --plain 3 | 1
            greater-than @six @three | 1
            greater-or-equal @three @six | 0
            equal @six --plain 6 | 1
            and @six @three | 2
            or @six @three | 7
            xor @six @three | 5
            not @six | 9
            as-unsigned @minus7 | 9
            as-signed @yes | -1
            shift-left @three @yes | 6
            shift-right @minus7 --plain 100 | -1
            select @yes @six @three | 6
            look-up @three --table 5,6,7,-0x8 --bits 4 | -8
            resize @minus7 --bits 20 | -7
            """)
    void anOperationNeedsNoCircuit(String arguments, String expected, @TempDir Path folder) {
        Path result = folder.resolve("result");
        STRANGER.succeed(words("fhe eval --key @eval.key --op " + arguments, result));
        assertThat(STRANGER.succeed("fhe", "decrypt", "--decimal", "--key", shared.resolve("secret.key"), result)
                        .out()
                        .lines())
                .containsExactly(expected.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 | encrypt --key @secret.key --bits 2 4 | from 3 to
            2 | encrypt --key @secret.key --bits 3 --signed 4 | from 4 to
            2 | encrypt --key @secret.key --bits 8 -5 | needs --signed
            2 | encrypt --key @secret.key --bits 8 1.5 | is an integer
            2 | eval --key @eval.key @six | either --op or --circuit
            2 | eval --key @eval.key --op plus @six @six | one of add, subtract
            2 | eval --key @eval.key --circuit @adder --plain 1 @six | only for an --op with two
            2 | eval --key @eval.key --op add --plain 1 --plain-first 1 | the other operand as a file
            2 | eval --key @eval.key --op add --plain 16 @six | 16 does not fit
            2 | eval --key @eval.key --op add --plain -1 @six | -1 does not fit
            2 | eval --key @eval.key --op divide --plain 0 @six | divisor is 0
            2 | eval --key @eval.key --op shift-left --plain -1 @six | the other way
            2 | eval --key @eval.key --op min --overflow @six @six | only for add
            2 | eval --key @eval.key --op look-up --bits 4 @six | needs a --table
            2 | eval --key @eval.key --op look-up --table 1,-1,8 --bits 4 @six | at least 5
            2 | eval --key @eval.key --op resize @six | need --bits
            2 | eval --key @eval.key --op resize --bits 0 @six | from 1 to
            1 | eval --key @eval.key --op add @six | the files hold 1
            1 | eval --key @eval.key --op add @six @yes | 4 and 1 bits
            1 | eval --key @eval.key --op add @six @minus7 | as-signed
            1 | eval --key @eval.key --op select @six @six @six | must have 1
            1 | eval --key @eval.key --op multiply @wide @wide | up to 1024 bits
            """)
    void aMistakeIsNamedAndWritesNothing(int status, String arguments, String message, @TempDir Path folder) {
        assertThat(STRANGER.fail(status, words("fhe " + arguments, folder.resolve("result"))))
                .contains(message);
        assertThat(folder).isEmptyDirectory();
    }

    /** A word after @ is one of the shared files. */
    private static Object[] words(String line, Path output) {
        return Stream.concat(
                        Stream.of(line.split(" "))
                                .map(word -> word.startsWith("@") ? shared.resolve(word.substring(1)) : word),
                        Stream.of("-o", output))
                .toArray();
    }
}
