package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;
import org.veilsearch.testing.Programs;

/** A real Vault in its development mode, on loopback and with a certificate of its own. */
final class VaultServer implements AutoCloseable {
    private static final String ROOT_TOKEN = "only-for-tests";

    private final Path program = Programs.require(
            "vault",
            System.getenv().getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache")
                    + "/veilsearch-vault/bin");
    private final Path folder;
    private final Process process;
    final Map<String, String> variables;

    VaultServer(Path folder) throws IOException {
        this.folder = folder;
        String listener;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            listener = "127.0.0.1:" + free.getLocalPort();
        }
        variables = Map.of(
                "VAULT_ADDR",
                "https://" + listener,
                "VAULT_TOKEN",
                ROOT_TOKEN,
                "VAULT_CACERT",
                folder.resolve("vault-ca.pem").toString());
        Path log = folder.resolve("log");
        process = command(
                        "server",
                        "-dev-tls",
                        "-dev-tls-cert-dir=" + folder,
                        "-dev-no-store-token",
                        "-dev-root-token-id=" + ROOT_TOKEN,
                        "-dev-listen-address=" + listener)
                .redirectOutput(log.toFile())
                .start();
        while (!Files.readString(log).contains("Root Token:")) {
            assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
            UncheckedWaits.sleep(50);
        }
        run("secrets", "enable", "transit");
    }

    /** Runs Vault's own command as its administrator, and returns what it prints. */
    String run(String... arguments) throws IOException {
        Process command = command(arguments).start();
        String said = new String(command.getInputStream().readAllBytes(), UTF_8);
        assertThat(command.onExit().join().exitValue()).as(said).isZero();
        return said.strip();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private ProcessBuilder command(String... arguments) {
        ProcessBuilder command = new ProcessBuilder(program.toString()).redirectErrorStream(true);
        command.command().addAll(List.of(arguments));
        command.environment().clear();
        command.environment().put("HOME", folder.toString());
        if (!arguments[0].equals("server")) {
            command.environment().putAll(variables);
        }
        return command;
    }
}
