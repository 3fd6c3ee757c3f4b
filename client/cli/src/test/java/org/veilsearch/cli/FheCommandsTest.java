package org.veilsearch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsearch.cli.testing.Shell;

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

    @Test
    void someoneWithOnlyTheEvaluationKeyComputes(@TempDir Path folder) throws IOException {
        Shell shell = new Shell(folder.resolve("no home"), URI.create(""));
        Path secret = folder.resolve("keys/secret.key");
        Path evaluation = folder.resolve("keys/eval.key");
        Path circuit = Files.writeString(folder.resolve("adder.txt"), ADDER);
        Path three = folder.resolve("three");
        Path two = folder.resolve("two");
        Path sum = folder.resolve("sum");
        shell.succeed("fhe", "keygen", "--out", secret.getParent());
        shell.succeed("fhe", "encrypt", "--key", secret, "--bits", 2, "3", "-o", three);
        shell.succeed("fhe", "encrypt", "--key", secret, "--bits", 2, "0x2", "-o", two);
        shell.succeed("fhe", "eval", "--key", evaluation, "--circuit", circuit, "--threads", 2, three, two, "-o", sum);
        assertThat(shell.succeed("fhe", "decrypt", "--key", secret, sum).out()).isEqualTo("0x1\n0x1\n");

        assertThat(shell.fail(1, "fhe", "keygen", "--out", secret.getParent())).contains("already has a key");
        assertThat(shell.fail(1, "fhe", "encrypt", "--key", secret, "--bits", 2, "1", "-o", secret, "--yes"))
                .contains("never overwritten");
        assertThat(shell.fail(2, "fhe", "encrypt", "--key", secret, "--bits", 2, "4", "-o", two))
                .contains("from 3 to");
        assertThat(shell.fail(2, "fhe", "encrypt", "--key", secret, "--bits", 8, "1.5", "-o", two))
                .contains("unsigned integer");
        assertThat(shell.fail(1, "fhe", "decrypt", "--key", evaluation, sum)).contains("use the secret key");
        assertThat(shell.fail(1, "fhe", "eval", "--key", evaluation, "--circuit", circuit, three, "-o", sum))
                .contains("[2, 2]");
        Files.writeString(circuit, ADDER.replace("1 3 6 AND", "1 3 6 NOR"));
        assertThat(shell.fail(1, "fhe", "eval", "--key", evaluation, "--circuit", circuit, three, two, "-o", sum))
                .containsIgnoringCase("line 7");
        shell.succeed("fhe", "keygen", "--out", folder.resolve("other"));
        assertThat(shell.fail(1, "fhe", "decrypt", "--key", folder.resolve("other/secret.key"), sum))
                .contains("not to key");
    }
}
