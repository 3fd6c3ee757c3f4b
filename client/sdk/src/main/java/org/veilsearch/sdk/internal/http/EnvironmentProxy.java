package org.veilsearch.sdk.internal.http;

import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.Authenticator;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.Route;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.internal.address.Addresses;

/** The proxy that HTTPS_PROXY and NO_PROXY choose, which Java itself ignores. It only tunnels, so it never sees a token. */
record EnvironmentProxy(HttpUrl url) implements Authenticator {
    private static final String CREDENTIALS = "Proxy-Authorization";

    /** Java's own {@code https.proxyHost} comes first, and this machine is never reached through a proxy. */
    static Optional<EnvironmentProxy> of(URI service, Map<String, String> environment) {
        String exceptions = variable(environment, "no_proxy").orElse("");
        if (System.getProperty("https.proxyHost") != null
                || Addresses.isLoopback(service.getHost())
                || Arrays.stream(exceptions.split("[,\\s]+")).anyMatch(entry -> covers(entry, service))) {
            return Optional.empty();
        }
        return variable(environment, "https_proxy").map(given -> {
            HttpUrl url = HttpUrl.parse(given.contains("://") ? given : "http://" + given);
            // A bare /, ? or # ends the URL's authority early, and makes a part of the password its host.
            if (url == null || url.isHttps() || !url.equals(url.resolve("/"))) {
                throw new VeilsearchException(
                        "HTTPS_PROXY is not a URL such as http://proxy.example.org:3128; change it, or put the service's host in NO_PROXY."
                                + " In a password, write / as %2F, ? as %3F and # as %23");
            }
            return new EnvironmentProxy(url);
        });
    }

    Proxy proxy() {
        return new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(url.host(), url.port()));
    }

    @Override
    public @Nullable Request authenticate(@Nullable Route route, Response challenge) {
        return url.username().isEmpty() || challenge.request().header(CREDENTIALS) != null
                ? null
                : challenge
                        .request()
                        .newBuilder()
                        .header(CREDENTIALS, Credentials.basic(url.username(), url.password()))
                        .build();
    }

    @Override
    public String toString() {
        return url.redact();
    }

    /** An entry is a host or a domain, perhaps with a port, or an asterisk for all. */
    private static boolean covers(String entry, URI service) {
        String domain = "." + entry.toLowerCase(Locale.ROOT).replaceFirst("^\\*?\\.", "");
        String host = "." + service.getHost().toLowerCase(Locale.ROOT);
        int port = service.getPort() < 0 ? HttpUrl.defaultPort("https") : service.getPort();
        return entry.equals("*")
                || (!entry.isEmpty() && (host.endsWith(domain) || (host + ":" + port).endsWith(domain)));
    }

    private static Optional<String> variable(Map<String, String> environment, String name) {
        return Stream.of(name, name.toUpperCase(Locale.ROOT))
                .map(spelling -> environment.getOrDefault(spelling, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }
}
