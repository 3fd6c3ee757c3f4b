package org.veilsearch.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.veilsearch.gateway.internal.Gateway;
import org.veilsearch.gateway.internal.RequestTrace;
import org.veilsearch.protocol.internal.StartToken;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.IndexListener;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.web.internal.WebServer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "gateway",
        description = "Serve plain REST and a search page over your collections. It holds your keys.")
final class GatewayCommand extends ListeningCommand {
    @Option(
            names = "--host",
            paramLabel = "NAME",
            description = "Another name than localhost under which it may be reached, or a proxy's NAME:PORT.")
    List<String> hosts = new ArrayList<>();

    @Option(
            names = "--behind-proxy",
            description = "Listen on another address without TLS, because a proxy in front adds it.")
    boolean behindProxy;

    @Override
    void run() throws IOException {
        Map<String, String> settings = settings();
        if (!hosts.isEmpty()) {
            settings.put("veilsearch.gateway.hosts", String.join(",", hosts));
        }
        if (behindProxy) {
            settings.put("veilsearch.gateway.behind-proxy", "true");
        }
        keyring();
        if (home().grants().names().isEmpty() || home().service().hasToken()) {
            checkService();
        }
        Path folder = home().folder();
        StartToken token =
                StartToken.of(terminal().variable("VEILSEARCH_GATEWAY_TOKEN"), folder.resolve("gateway-token"));
        try (WebServer gateway =
                Gateway.start(library(), connection(), token.secret(), folder.resolve("gateway-tokens"), settings)) {

            note("The gateway and its page are at " + gateway.address()
                    + token.file().map(file -> "; its token is in " + file).orElse(""));
            waitUntilStopped();
        }
    }

    @Override
    ConnectionOptions connection() {
        return super.connection().withListener(RequestTrace::record);
    }

    /** The gateway's callers wait for an index, and nobody at its terminal does. */
    @Override
    IndexListener indexListener() {
        return (collection, step, done, total) -> {};
    }

    /** A wrong token stops the gateway now. A service that is down may still come up. */
    private void checkService() {
        try {
            library().client().ping();
        } catch (ServiceException e) {
            if (!e.code().equals(ServiceException.UNREACHABLE)) {
                throw e;
            }
            warn(String.valueOf(e.getMessage()));
        }
    }
}
