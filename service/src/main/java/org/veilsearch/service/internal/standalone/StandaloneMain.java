package org.veilsearch.service.internal.standalone;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.StartToken;
import org.veilsearch.service.VeilsearchService;
import org.veilsearch.service.internal.settings.UnknownVariables;

/** Starts the standalone jar. Its arguments are Spring properties, and {@code --veilsearch.data} names its folder. */
public final class StandaloneMain {
    private StandaloneMain() {}

    public static void main(String[] arguments) {
        Map<String, String> settings = new HashMap<>(Map.of("logging.level.org.springframework.boot", "off"));
        for (String argument : arguments) {
            if (!argument.matches("(?s)--[^=]+=.*")) {
                System.err.println(
                        "error: Each argument is a setting, such as --server.port=8470 or --veilsearch.data=DIR");
                System.exit(2);
            }
            settings.put(argument.substring(2, argument.indexOf('=')), argument.substring(argument.indexOf('=') + 1));
        }
        try {
            UnknownVariables.refuse(System.getenv());
            Path data = DurableFiles.createPrivateFolder(Path.of(settings.getOrDefault(
                    "veilsearch.data", variable("VEILSEARCH_DATA").orElse("veilsearch-data"))));
            StartToken token = StartToken.of(variable("VEILSEARCH_ADMIN_TOKEN"), data.resolve("admin-token"));
            URI address =
                    VeilsearchService.start(data, token.secret(), settings).address();
            System.err.println("Serving " + data + " at " + address
                    + token.file()
                            .map(file -> "; the admin token is in " + file)
                            .orElse(""));
        } catch (IOException | VeilsearchException e) {
            System.err.println("error: "
                    + (e instanceof IOException io
                            ? "The data folder cannot be used: " + DurableFiles.reason(io) + "; choose another"
                            : e.getMessage()));
            System.exit(1);
        }
    }

    private static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
    }
}
