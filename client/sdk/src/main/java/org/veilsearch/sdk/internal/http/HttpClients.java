package org.veilsearch.sdk.internal.http;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.Authenticator;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Response;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.ConnectionOptions;

/** Sets OkHttp up. This package calls only what OkHttp 4 has too, because an application may bring that version. */
final class HttpClients {
    /** All clients share the idle sockets, so a program that never closes its clients does not run out of them. */
    private static final ConnectionPool IDLE_SOCKETS = new ConnectionPool(32, 50, TimeUnit.SECONDS);

    private HttpClients() {}

    static OkHttpClient of(ConnectionOptions options, URI service, Map<String, String> environment) {
        OkHttpClient.Builder client = new OkHttpClient.Builder()
                .connectionPool(IDLE_SOCKETS)
                .socketFactory(TunedSockets.FACTORY)
                .dns(HttpClients::firstAddress)
                .protocols(List.of(Protocol.HTTP_1_1))
                .followRedirects(false)
                .proxyAuthenticator(Authenticator.JAVA_NET_AUTHENTICATOR)
                .connectTimeout(withinRange(options.connectTimeout()))
                .readTimeout(withinRange(options.readTimeout()))
                .writeTimeout(withinRange(options.readTimeout()))
                .addNetworkInterceptor(HttpClients::markSilence);
        if (!"https".equalsIgnoreCase(service.getScheme())) {
            // Without TLS, a command need not wait for the trusted certificates to load.
            return client.connectionSpecs(List.of(ConnectionSpec.CLEARTEXT)).build();
        }
        EnvironmentProxy.of(service, environment)
                .ifPresent(chosen -> client.proxy(chosen.proxy()).proxyAuthenticator(chosen));
        SSLSocketFactory sockets = options.sslContext()
                .map(SSLContext::getSocketFactory)
                .orElseGet(HttpsURLConnection::getDefaultSSLSocketFactory);
        return client.sslSocketFactory(new HostCheckingSockets(sockets), defaultTrustManager())
                .hostnameVerifier(HostCheckingSockets.CHECKED_IN_HANDSHAKE)
                .build();
    }

    /** The host and port of the proxy, the environment's or Java's, through which a client reaches the service. */
    static Optional<String> proxyOf(OkHttpClient client, URI service) {
        Proxy proxy = Objects.requireNonNullElseGet(
                client.proxy(),
                () -> client.proxySelector().select(service).stream()
                        .findFirst()
                        .orElse(Proxy.NO_PROXY));
        return proxy.address() instanceof InetSocketAddress at
                ? Optional.of(at.getHostString() + ":" + at.getPort())
                : Optional.empty();
    }

    /** OkHttp would try IPv6 first, and so give the token for localhost to whoever listens on that port of ::1. */
    private static List<InetAddress> firstAddress(String host) throws UnknownHostException {
        return List.of(InetAddress.getByName(host));
    }

    /** Tells a connected service's silence from a time-out while connecting, which stays a SocketTimeoutException. */
    private static Response markSilence(Interceptor.Chain chain) throws IOException {
        try {
            return chain.proceed(chain.request());
        } catch (SocketTimeoutException e) {
            throw new InterruptedIOException("it timed out");
        }
    }

    /** OkHttp demands a trust manager for pinning, which we do not use. The socket factory decides whom to trust. */
    private static X509TrustManager defaultTrustManager() {
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init((KeyStore) null);
            return (X509TrustManager) factory.getTrustManagers()[0];
        } catch (GeneralSecurityException e) {
            throw new VeilsearchException(
                    "Java's trust store cannot be read; check -Djavax.net.ssl.trustStore and its password", e);
        }
    }

    private static Duration withinRange(Duration timeout) {
        return Duration.ofMillis(Math.min(Integer.MAX_VALUE, timeout.toMillis()));
    }
}
