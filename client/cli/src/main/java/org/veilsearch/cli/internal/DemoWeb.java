package org.veilsearch.cli.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.veilsearch.gateway.internal.Gateway;
import org.veilsearch.gateway.internal.Library;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.web.internal.WebServer;

/** The end of {@code demo --web}: a gateway over the demo's collections, until the user stops it. */
final class DemoWeb {
    private DemoWeb() {}

    static void serve(Terminal terminal, Veilsearch client, Path folder, int port) {
        Library library = new UsersLibrary(
                () -> client,
                () -> true,
                new AcceptedGrants(folder.resolve("grants")),
                grant -> client,
                terminal::note);
        String token = Ids.newToken();
        try (WebServer gateway = Gateway.start(
                library,
                ConnectionOptions.defaults(),
                OwnService.secret(token),
                folder.resolve("gateway-tokens"),
                Map.of("server.port", String.valueOf(port)))) {
            // A fragment is never sent to a server, and the page takes it out of the address at once.
            String link = gateway.address() + "/#token=" + token;
            terminal.print("\nOpen " + link + "\nCtrl-C stops the demo and deletes everything.");
            terminal.flush();
            if (terminal.isInteractive()) {
                openBrowser(folder, link);
            }
            ListeningCommand.waitUntilStopped();
        }
    }

    /** Hands the link over in a private file, because other users can read a process's arguments. */
    private static void openBrowser(Path folder, String link) {
        try {
            Path page = Files.writeString(
                    folder.resolve("open.html"), "<meta http-equiv=\"refresh\" content=\"0;url=" + link + "\">");
            String opener = System.getProperty("os.name").startsWith("Mac")
                    ? "open"
                    : System.getProperty("os.name").startsWith("Windows") ? "explorer" : "xdg-open";
            new ProcessBuilder(opener, page.toString())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            // There is no desktop, and the link has been printed.
        }
    }
}
