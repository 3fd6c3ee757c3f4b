package org.veilsearch.sdk.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.net.ServerSocketFactory;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import okhttp3.Call;
import okhttp3.Credentials;
import okhttp3.Request;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.ServiceException;

/** A connection to a server that gives scripted answers, each on a socket of its own. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ConnectionTest {
    private static final Connection.Request GET = new Connection.Request("GET", "/thing", null, null);
    private static final String WHOLE = answer(200, "", "0123456789");
    private static final String CUT_SHORT = "HTTP/1.1 200 OK\r\nContent-Length: 10\r\n\r\n01234";
    private static final String SILENCE = "";

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final List<Socket> accepted = new CopyOnWriteArrayList<>();
    private ConnectionOptions options = ConnectionOptions.defaults();
    private ServerSocket server;

    @AfterEach
    void stop() throws IOException {
        server.close();
        for (Socket socket : accepted) {
            socket.close();
        }
    }

    @Test
    void anAnswerStartsAtAnOffsetWhetherOrNotTheServiceKnowsRanges() throws IOException {
        Connection connection = answering(
                WHOLE,
                answer(206, "Content-Range: bytes 7-9/10\r\n", "789"),
                WHOLE,
                answer(416, "", ""),
                WHOLE,
                answer(206, "Content-Range: bytes 70-72/73\r\n", "abc"));

        assertThat(connection.stream(GET, 0)).hasContent("0123456789");
        assertThat(connection.stream(GET, 7)).hasContent("789");
        assertThat(connection.stream(GET, 7)).hasContent("789");
        assertThat(connection.stream(GET, 10)).isEmpty();
        assertThat(connection.stream(GET, 11)).isEmpty();
        assertThatThrownBy(() -> connection.stream(GET, 7)).hasMessageContaining("another part");
        assertThat(requests.get(0)).doesNotContain("Range");
        assertThat(requests.get(1)).contains("Range: bytes=7-");
    }

    @Test
    void anAnswerThatIsCutShortIsAskedForAgainOrFailsItsReader() throws IOException {
        Connection connection = answering(CUT_SHORT, WHOLE, CUT_SHORT);

        assertThat(read(connection)).isEqualTo("0123456789");
        try (InputStream in = connection.stream(GET)) {
            assertThatThrownBy(in::readAllBytes).isInstanceOf(ServiceException.class);
        }
    }

    @Test
    void theListenerHearsEachAttemptOnTheCallersThread() throws IOException {
        List<String> heard = new ArrayList<>();
        Thread caller = Thread.currentThread();
        options = options.withListener(exchange -> heard.add(
                exchange.status() + " " + exchange.bytesReceived() + " " + caller.equals(Thread.currentThread())));

        read(answering(answer(503, "", ""), WHOLE));

        assertThat(heard).containsExactly("503 0 true", "200 10 true");
    }

    @Test
    void failuresEndWithTheAttempts() throws IOException {
        options = options.withAttempts(2);
        Connection connection = answering(answer(502, "", ""), answer(503, "", ""), WHOLE);

        assertThatThrownBy(() -> read(connection)).hasMessageContaining("HTTP 503");
        assertThat(requests).hasSize(2);
    }

    @Test
    void aProxyWithoutAReplicaIsAskedBeyondTheAttempts() throws IOException {
        String none = answer(502, "", "<html>");
        assertThat(read(answering(none, none, none, none, WHOLE))).isEqualTo("0123456789");
    }

    @Test
    void waitingForAReplicaEndsWithTheReadTimeout() throws IOException {
        options = options.withReadTimeout(Duration.ofMillis(300));
        Connection connection =
                answering(Collections.nCopies(20, answer(502, "", "")).toArray(String[]::new));
        assertThatThrownBy(() -> read(connection)).hasMessageContaining("HTTP 502");
        assertThat(requests).hasSizeLessThan(10);
    }

    @Test
    void aRequestThatOutlastedAProxyIsNotRunAgain() throws IOException {
        Connection connection = answering(answer(504, "", "<html>"), WHOLE);
        assertThatThrownBy(() -> read(connection)).hasMessageContaining("proxy_read_timeout");
        assertThat(requests).hasSize(1);
    }

    @Test
    void aDateToComeBackCountsFromTheAnswersOwn() throws IOException {
        options = options.withAttempts(1).withReadTimeout(Duration.ofSeconds(30));
        String until = "Date: Mon, 01 Jan 2001 00:00:00 GMT\r\nRetry-After: Mon, 01 Jan 2001 00:%s GMT\r\n";
        Connection connection = answering(
                answer(429, until.formatted("00:01"), ""), WHOLE, answer(429, until.formatted("01:00"), ""), WHOLE);
        assertThat(read(connection)).isEqualTo("0123456789");
        assertThatThrownBy(() -> read(connection)).hasMessageContaining("HTTP 429");
    }

    @Test
    void httpsGoesThroughTheEnvironmentsProxyUnlessItIsExcepted() throws IOException {
        serve(ServerSocketFactory.getDefault(), answer(403, "", ""));
        String proxy = "http://ann:p%40ss@127.0.0.1:" + server.getLocalPort();
        URI service = URI.create("https://search.corp.invalid");
        Call call = HttpClients.of(options, service, Map.of("HTTPS_PROXY", proxy))
                .newCall(new Request.Builder()
                        .url(service.toString())
                        .header("Authorization", "Bearer hush")
                        .build());
        assertThatThrownBy(call::execute).hasMessageContaining("403");
        assertThat(requests.get(0))
                .startsWith("CONNECT search.corp.invalid:443")
                .contains("Proxy-Authorization: " + Credentials.basic("ann", "p@ss"))
                .doesNotContain("hush");

        Function<String, Optional<EnvironmentProxy>> except =
                list -> EnvironmentProxy.of(service, Map.of("https_proxy", proxy, "NO_PROXY", list));
        assertThat(List.of("*", "a, .corp.invalid", "CORP.invalid:443", "*.invalid"))
                .allMatch(list -> except.apply(list).isEmpty());
        assertThat(List.of("", ",", "orp.invalid", "corp.invalid:80"))
                .allMatch(list -> except.apply(list).isPresent());
        assertThat(EnvironmentProxy.of(URI.create("https://localhost"), Map.of("HTTPS_PROXY", proxy)))
                .isEmpty();
        assertThat(HttpClients.proxyOf(HttpClients.of(options, service, Map.of("HTTPS_PROXY", proxy + "/")), service))
                .contains("127.0.0.1:" + server.getLocalPort());
    }

    @Test
    void aFailureAtAProxyNamesThatProxy() throws IOException {
        serve(ServerSocketFactory.getDefault(), answer(403, "", ""));
        System.setProperty("https.proxyHost", "127.0.0.1");
        System.setProperty("https.proxyPort", String.valueOf(server.getLocalPort()));
        try (Connection connection = new Connection(
                URI.create("https://search.corp.invalid"),
                SecretBytes.copyOf("token".getBytes(UTF_8)),
                options.withAttempts(1))) {
            assertThatThrownBy(() -> read(connection))
                    .hasMessageContainingAll("403", "through the proxy 127.0.0.1:" + server.getLocalPort());
        } finally {
            System.clearProperty("https.proxyHost");
            System.clearProperty("https.proxyPort");
        }
    }

    @Test
    void throttlingEndsWithTheReadTimeout() throws IOException {
        options = options.withAttempts(1).withReadTimeout(Duration.ofMillis(1900));
        String slowDown = answer(429, "Retry-After: 1\r\n", "");
        Connection connection = answering(slowDown, slowDown, WHOLE);

        assertThatThrownBy(() -> read(connection)).hasMessageContaining("HTTP 429");
        assertThat(requests).hasSize(2);
    }

    @Test
    void silenceIsNotRepeated() throws IOException {
        options = options.withReadTimeout(Duration.ofSeconds(1));
        Connection connection = answering(SILENCE, WHOLE);

        assertThatThrownBy(() -> read(connection)).hasMessageContaining("timed out");
    }

    @Test
    void anAnswerThatLacksFieldsAsksForAnUpgrade() throws IOException {
        Connection connection = answering(answer(200, "", "{\"version\": 1}"));

        assertThatThrownBy(() -> connection.json(GET, Messages.ManifestState.class))
                .hasMessageContaining("upgrade the service");
    }

    @Test
    void aRedirectionAndAnotherProtocolAreNoService() throws IOException {
        Connection connection = answering(answer(302, "Location: /other\r\n", ""), "SSH-2.0\r\n\r\n");

        assertThatThrownBy(() -> read(connection)).hasMessageContaining("not a Veilsearch service (HTTP 302)");
        assertThatThrownBy(() -> read(connection)).hasMessageContaining("its answer is not HTTP");
    }

    @Test
    void anInterruptionStopsTheRequestAndIsKept() throws IOException {
        Connection connection = answering(WHOLE);

        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> read(connection)).hasMessageContaining("was interrupted");
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void closingReleasesTheSocketAndRefusesRequests() throws IOException {
        Connection connection = answering("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n");
        read(connection);

        connection.close();

        assertThat(accepted.get(0).getInputStream().read()).isEqualTo(-1);
        assertThatThrownBy(() -> read(connection)).hasMessageContaining("is closed");
    }

    @Test
    void tlsChecksTheHostByTheSubjectAndEndsAnUploadThatNobodyReads(@TempDir Path folder)
            throws IOException, GeneralSecurityException {
        SSLContext tls = selfSignedForLocalhost(folder.resolve("tls.p12"));
        options = options.withSslContext(tls).withReadTimeout(Duration.ofSeconds(5));
        serve(tls.getServerSocketFactory(), WHOLE, SILENCE, WHOLE);
        Connection.Request upload = new Connection.Request("PUT", "/thing", null, Body.binary(new byte[40 << 20]));

        assertThat(read(connect("https://localhost"))).isEqualTo("0123456789");
        assertThatThrownBy(() -> connect("https://localhost").stream(upload)).hasMessageContaining("timed out");
        assertThatThrownBy(() -> read(connect("https://127.0.0.1"))).hasMessageContaining("is not trusted");
    }

    @Test
    void theSubjectDoesNotCountBesideAnAlternativeDnsName(@TempDir Path folder)
            throws IOException, GeneralSecurityException {
        SSLContext tls = selfSignedForLocalhost(folder.resolve("tls.p12"), "-ext", "SAN=dns:other.example");
        options = options.withSslContext(tls);
        serve(tls.getServerSocketFactory(), WHOLE);

        assertThatThrownBy(() -> read(connect("https://localhost")))
                .hasMessageContainingAll("is not trusted", "name matching localhost found");
        assertThat(requests).allMatch(String::isEmpty);
    }

    private static String answer(int status, String headers, String body) {
        return "HTTP/1.1 " + status + " Scripted\r\nConnection: close\r\n" + headers + "Content-Length: "
                + body.length() + "\r\n\r\n" + body;
    }

    private static String read(Connection connection) {
        return connection.call(GET, in -> new String(in.readAllBytes(), UTF_8));
    }

    private Connection answering(String... answers) throws IOException {
        serve(ServerSocketFactory.getDefault(), answers);
        return connect("http://127.0.0.1");
    }

    private Connection connect(String origin) {
        return new Connection(
                URI.create(origin + ":" + server.getLocalPort()), SecretBytes.copyOf("any".getBytes(UTF_8)), options);
    }

    private void serve(ServerSocketFactory sockets, String... answers) throws IOException {
        server = sockets.createServerSocket(0, 10, InetAddress.getLoopbackAddress());
        new Thread(() -> List.of(answers).forEach(this::answerOnce)).start();
    }

    private void answerOnce(String answer) {
        try {
            Socket socket = server.accept();
            accepted.add(socket);
            requests.add(new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .collect(Collectors.joining("\n")));
            socket.getOutputStream().write(answer.getBytes(UTF_8));
            if (answer.equals(CUT_SHORT)) {
                socket.close();
            }
        } catch (IOException | UncheckedIOException e) {
            // The test has ended, or the client has refused the certificate.
        }
    }

    private static SSLContext selfSignedForLocalhost(Path file, String... more)
            throws IOException, GeneralSecurityException {
        String password = "only-for-tests";
        List<String> command = new ArrayList<>(List.of("-genkeypair -keyalg EC -dname CN=localhost".split(" ", -1)));
        command.add(
                0, Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        command.addAll(List.of(more));
        command.addAll(List.of("-keystore", file.toString(), "-storepass", password));
        assertThat(new ProcessBuilder(command).start().onExit().join().exitValue())
                .isZero();
        KeyStore store = KeyStore.getInstance(file.toFile(), password.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, password.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }
}
