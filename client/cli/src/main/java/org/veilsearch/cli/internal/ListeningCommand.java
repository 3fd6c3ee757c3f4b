package org.veilsearch.cli.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that listens until it is stopped. */
abstract class ListeningCommand extends Subcommand {
    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port (8470 for the service, 8471 for the gateway); 0 picks a free one.")
    @Nullable
    Integer port;

    @Option(names = "--address", paramLabel = "IP", description = "The interface to listen on (127.0.0.1).")
    @Nullable
    String address;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Any other setting, as a Spring property.")
    Map<String, String> given = new HashMap<>();

    static void waitUntilStopped() {
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            // The interruption has done its work. Were it kept, it would cut the graceful shutdown short.
        }
    }

    final Map<String, String> settings() {
        Map<String, String> settings = new HashMap<>(given);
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
        return settings;
    }
}
