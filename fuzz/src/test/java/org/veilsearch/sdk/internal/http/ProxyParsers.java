package org.veilsearch.sdk.internal.http;

import java.net.URI;
import java.util.List;
import java.util.Map;
import org.veilsearch.fuzz.Parser;

/** The values of HTTPS_PROXY and NO_PROXY, on two lines. They are only read: no name is resolved and nothing connects. */
public final class ProxyParsers {
    private static final URI SERVICE = URI.create("https://search.example.org");

    private ProxyParsers() {}

    public static List<Parser> all() {
        return List.of(Parser.ofText(
                "prox",
                ProxyParsers::read,
                "http://ann:fictional@proxy.example.org:3128\n*.example.net, other.example.org:443",
                "proxy.example.org\n.example.org"));
    }

    private static void read(String text) {
        String[] values = (text + "\n").split("\n", 2);
        EnvironmentProxy.of(SERVICE, Map.of("HTTPS_PROXY", values[0], "NO_PROXY", values[1]))
                .ifPresent(proxy -> Parser.check(
                        !(proxy + " " + proxy.proxy())
                                        .contains(proxy.url().encodedPassword() + "@"
                                                + proxy.url().host())
                                || proxy.url().password().isEmpty(),
                        "a proxy's password would be logged"));
    }
}
