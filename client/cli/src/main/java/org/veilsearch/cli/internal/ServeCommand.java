package org.veilsearch.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.service.VeilsearchService;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Run the service. It is ready when GET /actuator/health says UP.")
final class ServeCommand extends Subcommand {
    @Option(names = "--port", paramLabel = "N", description = "The port (8470); 0 picks a free one.")
    @Nullable
    Integer port;

    @Option(names = "--address", paramLabel = "IP", description = "The interface to listen on (127.0.0.1).")
    @Nullable
    String address;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The folder of its catalog and blobs (service, in VEILSEARCH_HOME).")
    @Nullable
    Path data;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Any other setting, as a Spring property.")
    Map<String, String> settings = new HashMap<>();

    @Override
    int run() throws IOException {
        if (port != null) {
            if (port < 0 || port > 0xffff) {
                throw wrongUsage("--port is from 0 to 65535");
            }
            settings.put("server.port", port.toString());
        }
        if (address != null) {
            settings.put("server.address", address);
        }
        // A failure to start is reported here, in one line.
        settings.putIfAbsent("logging.level.org.springframework.boot", "off");
        Path folder =
                DurableFiles.createPrivateFolder(data == null ? home().folder().resolve("service") : data);
        Optional<String> given = terminal().variable("VEILSEARCH_ADMIN_TOKEN");
        Optional<Path> tokenFile =
                given.isPresent() ? Optional.empty() : Optional.of(ensureToken(folder.resolve("admin-token")));
        SecretBytes token = Home.token(given.isPresent() ? given.get() : Files.readString(tokenFile.get()));
        try (VeilsearchService service = VeilsearchService.start(folder, token, settings)) {
            noteForClients(service.address(), tokenFile);
            terminal()
                    .note("Serving " + folder + " at " + service.address()
                            + tokenFile
                                    .map(file -> "; the admin token is in " + file)
                                    .orElse(""));
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return RootCommand.DONE;
    }

    private static Path ensureToken(Path file) throws IOException {
        if (Files.notExists(file)) {
            DurableFiles.create(file, out -> out.write((Ids.newToken() + "\n").getBytes(UTF_8)));
        }
        return file;
    }

    private void noteForClients(URI listening, Optional<Path> tokenFile) {
        try {
            home().noteLocalService(URI.create(listening.toString().replace("//0.0.0.0:", "//127.0.0.1:")), tokenFile);
        } catch (IOException e) {
            terminal()
                    .note("note: Clients here need VEILSEARCH_SERVER and VEILSEARCH_TOKEN, because "
                            + DurableFiles.reason(e));
        }
    }
}
