package org.veilsearch.cli.internal;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.StartToken;
import org.veilsearch.service.VeilsearchService;
import org.veilsearch.service.internal.settings.UnknownVariables;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Run the service. It is ready when GET /actuator/health says UP.")
final class ServeCommand extends ListeningCommand {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The folder of its catalog and blobs (service, in VEILSEARCH_HOME).")
    @Nullable
    Path data;

    @Override
    void run() throws IOException {
        UnknownVariables.refuse(System.getenv());
        Map<String, String> settings = settings();
        Path folder =
                DurableFiles.createPrivateFolder(data == null ? home().folder().resolve("service") : data);
        StartToken token = StartToken.of(terminal().variable("VEILSEARCH_ADMIN_TOKEN"), folder.resolve("admin-token"));
        try (VeilsearchService service = VeilsearchService.start(folder, token.secret(), settings)) {
            Closeable serving = noteForClients(service.address(), token.file());
            try (serving) {
                String where = token.file()
                        .map(file -> "; the admin token is in " + file)
                        .orElse("");
                note("Serving " + folder + " at " + service.address() + where);
                waitUntilStopped();
            }
        }
    }

    private Closeable noteForClients(URI listening, Optional<Path> tokenFile) {
        try {
            return home().service()
                    .noteLocalService(
                            URI.create(listening.toString().replace("//0.0.0.0:", "//127.0.0.1:")), tokenFile);
        } catch (IOException e) {
            note("note: Clients here need VEILSEARCH_SERVER and VEILSEARCH_TOKEN, because " + DurableFiles.reason(e));
            return () -> {};
        }
    }
}
