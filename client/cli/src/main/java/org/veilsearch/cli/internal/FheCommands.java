package org.veilsearch.cli.internal;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.fhe.Circuit;
import org.veilsearch.fhe.ClientKey;
import org.veilsearch.fhe.EncryptedInteger;
import org.veilsearch.fhe.EvaluationKey;
import org.veilsearch.fhe.FheParameters;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Computing on encrypted integers. These commands need neither the keyring nor a service. */
@Command(
        name = "fhe",
        description = "Compute on encrypted integers, with fully homomorphic encryption.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            FheCommands.Keygen.class,
            FheCommands.Encrypt.class,
            FheCommands.Eval.class,
            FheCommands.Decrypt.class
        })
@SuppressWarnings("NullAway.Init")
final class FheCommands {
    private static final int MAX_FILE_BYTES = 1 << 30;
    private static final int MAX_BITS = 1 << 16;

    private FheCommands() {}

    @Command(name = "keygen", description = "Write secret.key, which you keep, and eval.key, for whoever computes.")
    static final class Keygen extends Subcommand {
        private static final Map<String, FheParameters> SETS =
                Map.of("F", FheParameters.F, "L", FheParameters.PAPER_L_WEAK, "M", FheParameters.PAPER_M);

        @Option(names = "--out", required = true, paramLabel = "DIR", description = "The folder for both keys.")
        Path folder;

        @Option(names = "--set", paramLabel = "F|L|M", description = "F (the default), or the paper's L or M.")
        String set = "F";

        @Override
        void run() throws IOException {
            FheParameters parameters = SETS.get(set.toUpperCase(Locale.ROOT));
            if (parameters == null) {
                throw wrongUsage("--set is F, L or M");
            } else if (parameters == FheParameters.PAPER_L_WEAK) {
                warn("Set L has only about 119 bits of security; use it only to reproduce the paper");
            }
            Path secret = DurableFiles.createPrivateFolder(folder).resolve("secret.key");
            Path evaluation = folder.resolve("eval.key");
            if (Stream.of(secret, evaluation).anyMatch(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS))) {
                throw new VeilsearchException(
                        folder + " already has a key, and what was encrypted needs it; choose another folder");
            }
            ClientKey key = ClientKey.generate(parameters);
            byte[] published = key.generateEvaluationKey().encode();
            DurableFiles.create(secret, out -> out.write(key.encode().expose()));
            DurableFiles.create(evaluation, out -> out.write(published));
            print("Wrote " + secret + ", which has no passphrase and must stay with you, and " + evaluation);
        }
    }

    @Command(name = "encrypt", description = "Encrypt an unsigned integer.")
    static final class Encrypt extends Subcommand {
        @Option(names = "--key", required = true, paramLabel = "FILE", description = "secret.key")
        Path keyFile;

        @Option(names = "--bits", required = true, paramLabel = "N", description = "Its width, which is not hidden.")
        int bits;

        @Parameters(index = "0", paramLabel = "VALUE", description = "Decimal, or hexadecimal after 0x.")
        String typed;

        @Option(
                names = {"-o", "--output"},
                required = true,
                paramLabel = "FILE",
                description = "Where to write it.")
        Path output;

        @Override
        void run() throws IOException {
            if (!typed.matches("[0-9]+|0[xX]\\p{XDigit}+")) {
                throw wrongUsage("VALUE is an unsigned integer, in decimal or in hexadecimal after 0x");
            }
            BigInteger value = typed.matches("[0-9]+") ? new BigInteger(typed) : new BigInteger(typed.substring(2), 16);
            if (bits < Math.max(1, value.bitLength()) || bits > MAX_BITS) {
                throw wrongUsage(
                        "For this value, --bits is from " + Math.max(1, value.bitLength()) + " to " + MAX_BITS);
            }
            EncryptedInteger encrypted = readSecretKey(keyFile).encrypt(value, bits);
            OutputFile.write(this, output, out -> out.write(encrypted.encode()));
        }
    }

    @Command(
            name = "eval",
            description = "Run a Bristol Fashion circuit on encrypted integers. It needs no secret key.")
    static final class Eval extends Subcommand {
        @Option(names = "--key", required = true, paramLabel = "FILE", description = "eval.key")
        Path keyFile;

        @Option(names = "--circuit", required = true, paramLabel = "FILE", description = "The circuit.")
        Path circuitFile;

        @Option(names = "--threads", paramLabel = "N", description = "How many threads to use (one for each core).")
        int threads = Runtime.getRuntime().availableProcessors();

        @Parameters(
                arity = "0..*",
                paramLabel = "INPUT",
                description = "The circuit's inputs, in order. A file may hold several.")
        List<Path> inputFiles = new ArrayList<>();

        @Option(
                names = {"-o", "--output"},
                required = true,
                paramLabel = "FILE",
                description = "Where to write its outputs.")
        Path output;

        @Override
        void run() throws IOException {
            if (threads < 1) {
                throw wrongUsage("--threads is 1 or more");
            }
            Circuit circuit = Circuit.read(circuitFile);
            List<EncryptedInteger> inputs = new ArrayList<>();
            for (Path file : inputFiles) {
                inputs.addAll(readValues(file));
            }
            List<Integer> widths = inputs.stream().map(EncryptedInteger::width).toList();
            if (!widths.equals(circuit.inputWidths())) {
                throw new VeilsearchException("The circuit takes inputs of " + circuit.inputWidths()
                        + " bits, and these have " + widths + "; encrypt each with the right --bits");
            }
            EvaluationKey key = InputFile.read(
                    keyFile, "an evaluation key (eval.key)", "fhe keygen", MAX_FILE_BYTES, EvaluationKey::decode);
            OutputFile.write(this, output, out -> {
                List<EncryptedInteger> results = Progress.counting(
                        terminal(), "Gates", gates -> key.evaluate(circuit, inputs, threads, gates::progress));
                out.write(EncryptedInteger.encodeAll(results));
            });
        }
    }

    @Command(name = "decrypt", description = "Print each encrypted integer on a line, as 0x and hexadecimal.")
    static final class Decrypt extends Subcommand {
        @Option(names = "--key", required = true, paramLabel = "FILE", description = "secret.key")
        Path keyFile;

        @Parameters(index = "0", paramLabel = "INPUT")
        Path input;

        @Override
        void run() throws IOException {
            ClientKey key = readSecretKey(keyFile);
            List<String> lines = readValues(input).stream()
                    .map(value ->
                            String.format(Locale.ROOT, "0x%0" + (value.width() + 3) / 4 + "x", key.decrypt(value)))
                    .toList();
            lines.forEach(this::print);
        }
    }

    private static ClientKey readSecretKey(Path file) throws IOException {
        return InputFile.read(
                file, "a secret key (secret.key)", "fhe keygen", bytes -> ClientKey.decode(SecretBytes.copyOf(bytes)));
    }

    private static List<EncryptedInteger> readValues(Path file) throws IOException {
        return InputFile.read(file, "an encrypted integer", "fhe encrypt", MAX_FILE_BYTES, EncryptedInteger::decodeAll);
    }
}
