package org.veilsearch.cli.internal;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.fhe.ClientKey;
import org.veilsearch.fhe.EncryptedInteger;
import org.veilsearch.fhe.EncryptionKey;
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
            FheEvalCommand.class,
            FheCommands.Decrypt.class,
            FheCommands.Passphrase.class
        })
@SuppressWarnings("NullAway.Init")
final class FheCommands {
    static final int MAX_BITS = 1 << 16;

    private static final Pattern NUMBER = Pattern.compile("([-+]?)(?:([0-9]+)|0[xX](\\p{XDigit}+))");

    private FheCommands() {}

    @Command(
            name = "keygen",
            description =
                    "Write secret.key, which you keep under a passphrase, eval.key, for whoever computes, and public.key, for whoever encrypts.")
    static final class Keygen extends Subcommand {
        private static final Map<String, FheParameters> SETS = Map.of(
                "G",
                FheParameters.G,
                "F",
                FheParameters.F,
                "L",
                FheParameters.PAPER_L_WEAK,
                "M",
                FheParameters.PAPER_M);

        @Option(names = "--out", required = true, paramLabel = "DIR", description = "The folder for the keys.")
        Path folder;

        @Option(
                names = "--set",
                paramLabel = "G|F|L|M",
                description = "G (the default), F, or the paper's L or M. Only G has a public key.")
        String set = "G";

        @Override
        void run() throws IOException {
            FheParameters parameters = SETS.get(set.toUpperCase(Locale.ROOT));
            if (parameters == null) {
                throw wrongUsage("--set is G, F, L or M");
            } else if (parameters == FheParameters.PAPER_L_WEAK) {
                warn("Set L has only about 119 bits of security; use it only to reproduce the paper");
            }
            Path secret = folder.resolve("secret.key");
            Path evaluation = folder.resolve("eval.key");
            Path open = folder.resolve("public.key");
            if (Stream.of(secret, evaluation, open).anyMatch(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS))) {
                throw new VeilsearchException(
                        folder + " already has a key, and what was encrypted needs it; choose another folder");
            }
            ClientKey key = ClientKey.generate(parameters);
            byte[] sealed = FheFiles.seal(key, newPassphrase(this, Home.PASSPHRASE));
            byte[] published = key.generateEvaluationKey().encode();
            DurableFiles.createPrivateFolder(folder);
            DurableFiles.create(secret, out -> out.write(sealed));
            DurableFiles.create(evaluation, out -> out.write(published));
            print("Wrote " + secret
                    + ", which stays with you. Nothing can be decrypted without it and its passphrase.");
            print("Wrote " + evaluation + ", for whoever computes.");
            if (parameters == FheParameters.G) {
                DurableFiles.create(open, out -> out.write(key.publicKey().encode()));
                print("Wrote " + open + ", for whoever encrypts.");
            }
        }
    }

    @Command(name = "encrypt", description = "Encrypt an integer.")
    static final class Encrypt extends Subcommand {
        @Option(names = "--key", required = true, paramLabel = "FILE", description = "public.key or secret.key")
        Path keyFile;

        @Option(names = "--bits", required = true, paramLabel = "N", description = "Its width, which is not hidden.")
        int bits;

        @Option(names = "--signed", description = "Make it a signed integer, in two's complement. That is not hidden.")
        boolean signed;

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
            BigInteger value = parse(this, typed);
            if (value.signum() < 0 && !signed) {
                throw wrongUsage("A negative value needs --signed");
            } else if (bits < bitsOf(value, signed) || bits > MAX_BITS) {
                throw wrongUsage("For this value, --bits is from " + bitsOf(value, signed) + " to " + MAX_BITS);
            }
            EncryptionKey key = FheFiles.encryptionKey(keyFile, () -> passphrase(this));
            EncryptedInteger encrypted = signed ? key.encryptSigned(value, bits) : key.encrypt(value, bits);
            OutputFile.write(this, output, out -> out.write(encrypted.encode()));
        }
    }

    @Command(name = "decrypt", description = "Print each encrypted integer on a line, as 0x and hexadecimal.")
    static final class Decrypt extends Subcommand {
        @Option(names = "--key", required = true, paramLabel = "FILE", description = "secret.key")
        Path keyFile;

        @Option(names = "--decimal", description = "Print in decimal.")
        boolean decimal;

        @Parameters(index = "0", paramLabel = "INPUT")
        Path input;

        @Override
        void run() throws IOException {
            List<EncryptedInteger> values = FheFiles.values(input);
            ClientKey key = FheFiles.secretKey(keyFile, () -> passphrase(this));
            List<String> lines = values.stream()
                    .map(value -> format(key.decrypt(value), value.width()))
                    .toList();
            lines.forEach(this::print);
        }

        private String format(BigInteger value, int width) {
            return decimal
                    ? value.toString()
                    : String.format(
                            Locale.ROOT, "%s0x%0" + (width + 3L) / 4 + "x", value.signum() < 0 ? "-" : "", value.abs());
        }
    }

    @Command(
            name = "passphrase",
            description =
                    "Change a secret key's passphrase, or seal a key that has none. Scripts set VEILSEARCH_NEW_PASSPHRASE.")
    static final class Passphrase extends Subcommand {
        @Option(names = "--key", required = true, paramLabel = "FILE", description = "secret.key")
        Path keyFile;

        @Override
        void run() throws IOException {
            ClientKey key = FheFiles.secretKey(keyFile, () -> passphrase(this));
            byte[] sealed = FheFiles.seal(key, newPassphrase(this, Home.NEW_PASSPHRASE));
            DurableFiles.replace(keyFile.toRealPath(), out -> out.write(sealed));
            print("Sealed " + keyFile + " under the new passphrase. Older copies of it stay as they were.");
        }
    }

    static BigInteger parse(Subcommand command, String typed) {
        Matcher number = NUMBER.matcher(typed.strip());
        if (!number.matches()) {
            throw command.wrongUsage("A VALUE is an integer, in decimal or in hexadecimal after 0x");
        }
        return number.group(2) != null
                ? new BigInteger(number.group(1) + number.group(2))
                : new BigInteger(number.group(1) + number.group(3), 16);
    }

    /** The least width that holds the value. */
    static int bitsOf(BigInteger value, boolean signed) {
        return Math.max(1, value.bitLength() + (signed ? 1 : 0));
    }

    private static char[] passphrase(Subcommand command) {
        requireWayToAsk(command, Home.PASSPHRASE);
        return command.home()
                .passphrase(Home.PASSPHRASE, "Passphrase of the secret key: ")
                .toCharArray();
    }

    private static char[] newPassphrase(Subcommand command, String variable) {
        requireWayToAsk(command, variable);
        return command.home().newPassphrase(variable);
    }

    private static void requireWayToAsk(Subcommand command, String variable) {
        if (command.terminal().variable(variable).isEmpty()
                && !command.terminal().isInteractive()) {
            throw new VeilsearchException(
                    "The secret key needs a passphrase, and there is no terminal to ask on; set " + variable);
        }
    }
}
