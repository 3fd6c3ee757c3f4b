package org.veilsearch.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.Role;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.TokenRole;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;
import org.veilsearch.sdk.internal.http.AccessApi;
import org.veilsearch.testing.RawHttp;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.Tap;
import org.veilsearch.testing.WithRig;

class LimitsTest {
    private static Rig rig;

    @BeforeAll
    static void start(@TempDir Path folder) {
        Map<String, String> limits = new HashMap<>();
        Map.of(
                        "request-size",
                        "2MB",
                        "document-size",
                        "3MB",
                        "terms",
                        "5",
                        "candidates",
                        "50",
                        "ranges",
                        "2",
                        "searches",
                        "1",
                        "sender-storage",
                        "500KB",
                        "owner-storage",
                        "200KB",
                        "sender-rate",
                        "20",
                        "reserved-disk",
                        "0")
                .forEach((name, value) -> limits.put("veilsearch.limits." + name, value));
        rig = new Rig(folder, limits);
    }

    @AfterAll
    static void stop() {
        rig.close();
    }

    @Test
    void aDocumentOverALimitFailsAloneAndLeavesNothing() {
        DocumentCollection cases =
                rig.builder(rig.address()).build().create(rig.newName(), CollectionOptions.of(Scheme.COMPACT));
        Set<Path> before = rig.blobs();
        AddReport report = cases.addAll(List.of(
                Document.ofText("small", "gas"),
                Document.named("long text")
                        .text("gas ".repeat(600_000))
                        .withoutOriginal()
                        .build(),
                Document.named("large").original(new byte[4 << 20]).build(),
                Document.named("huge").original(new byte[130 << 20]).build()));

        assertThat(report.failures()).extracting(AddOutcome::name).containsExactly("long text", "large", "huge");
        assertThat(report.failures())
                .allMatch(failure -> failure.problem().orElseThrow().contains("has up to"));
        assertThat(Rig.names(cases.list())).containsExactly("small");
        assertThat(rig.blobs())
                .allMatch(blob -> before.contains(blob) || blob.toFile().length() < 1 << 20);
    }

    @ParameterizedTest
    @EnumSource(
            value = Scheme.class,
            names = {"HXT", "PEKS"})
    void aQueryOverALimitIsRefused(Scheme scheme) {
        DocumentCollection cases = rig.create(Rig.searchedOnTheService(scheme));
        cases.addAll(WithRig.files(60, "gas"));
        assertThat(Rig.find(cases, scheme.isInbox() ? "w7" : "gas w7")).containsExactly("f7");
        assertThatThrownBy(() -> cases.search("gas"))
                .isInstanceOf(UnsupportedQueryException.class)
                .hasMessageContaining("too many candidates");
        assertThatThrownBy(() -> cases.search("w1 OR w2 OR w3 OR w4 OR w5 OR w6"))
                .isInstanceOf(UnsupportedQueryException.class)
                .hasMessageContaining("5 terms");
        if (scheme.isInbox()) {
            assertThatThrownBy(() -> cases.search("w1", Rig.ALL.withRanges(3))).hasMessageContaining("2 ranges");
        }
    }

    @Test
    void aSenderCannotFillTheDiskWithUploadsOrTheirRepeats() {
        DocumentCollection inbox = rig.create(Scheme.PEKS);
        Invitation sender = inbox.access().invite("");
        rig.tap.reset();
        assertThatThrownBy(() -> IntStream.range(0, 60).forEach(i -> sender.send(WithRig.file("f" + i, "gas"))))
                .hasMessageContaining("may store 512000 bytes");
        assertThat(inbox.list().total()).isBetween(28L, 38L);

        Tap.Exchange first = rig.tap.to("POST documents").get(0);
        RawHttp raw = new RawHttp(rig.address(), first.head().replaceAll(".*Bearer ([\\w-]+).*", "$1"));
        assertThat(rig.blobsOf(() -> assertThat(raw.send("POST", first.head().split(" ", 2)[0], first.body())
                                .statusCode())
                        .isEqualTo(200)))
                .isEmpty();
        inbox.access().invite("another").send(WithRig.file("other", "gas"));

        inbox.remove(List.of(inbox.find("f0").id()));
        rig.reclaimEverything();
        sender.send(WithRig.file("again", "gas"));
    }

    @Test
    void anOwnersTokenCanHaveAQuotaToo() {
        DocumentCollection created = rig.create(Scheme.COMPACT);
        DocumentCollection own = Veilsearch.builder(
                        rig.address(), created.access().issueToken(TokenRole.OWNER, ""))
                .masterKey(rig.keyring)
                .build()
                .open(created.name());
        assertThatThrownBy(() -> IntStream.range(0, 100).forEach(i -> own.add(WithRig.file("f" + i, "gas"))))
                .isInstanceOfSatisfying(
                        ServiceException.class, e -> assertThat(e.code()).isEqualTo("quota-exceeded"));
    }

    @Test
    void aSenderThatFloodsOrStallsHoldsUpNobodyElse() throws IOException {
        DocumentCollection inbox = rig.create(Scheme.PEKS);
        String path = "/v1/collections/" + inbox.name();
        String token = new AccessApi(rig.api(inbox))
                .issueToken(new Messages.NewToken(Role.SENDER, "", null))
                .token();
        RawHttp sender = new RawHttp(rig.address(), token);
        assertThat(firstRefusal(() -> sender.send("GET", path, new byte[0]))).contains("20 requests a second");

        UncheckedWaits.sleep(1000);
        List<Socket> stalled = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            stalled.add(stall(path + "/documents?count=1&batch=" + Ids.random(), token));
        }
        UncheckedWaits.sleep(300);
        assertThat(firstRefusal(() -> sender.send("GET", path, new byte[0]))).contains("Too many uploads");
        inbox.access().invite("another").send(WithRig.file("a", "gas"));
        assertThat(Rig.find(inbox, "gas")).containsExactly("a");
        for (Socket socket : stalled) {
            socket.close();
        }
    }

    @Test
    void aSearchBeyondThoseAllowedAtOnceIsToldToComeBackAndTheSdkDoes() throws IOException {
        DocumentCollection inbox = rig.create(Scheme.PEKS);
        inbox.add(WithRig.file("a", "gas"));
        String path = "/v1/collections/" + inbox.name() + "/search/peks";
        Socket running = stall(path, Rig.ADMIN_TOKEN);
        UncheckedWaits.sleep(300);
        assertThat(firstRefusal(() -> new RawHttp(rig.address(), Rig.ADMIN_TOKEN).send("POST", path, new byte[1])))
                .contains("Too many searches");

        rig.tap.reset();
        rig.tap.beforeNext(
                "POST search/peks",
                () -> rig.tap.beforeNext("POST search/peks", () -> assertDoesNotThrow(running::close)));
        assertThat(Rig.find(inbox, "gas")).containsExactly("a");
        assertThat(rig.tap.to("POST search/peks")).hasSizeGreaterThan(1);
    }

    @Test
    void uploadsThatAreStillArrivingCountAgainstASendersRoom() throws IOException {
        DocumentCollection inbox = rig.create(Scheme.PEKS);
        String path = "/v1/collections/" + inbox.name() + "/documents";
        String token = new AccessApi(rig.api(inbox))
                .issueToken(new Messages.NewToken(Role.SENDER, "", null))
                .token();
        Socket first = stall(path + "?count=1&batch=" + Ids.random(), token, 400_000);
        UncheckedWaits.sleep(300);

        assertThat(firstRefusal(
                        () -> new RawHttp(rig.address(), token).send("GET", path + "/room?bytes=400000", new byte[0])))
                .contains("Running uploads");
        first.close();
    }

    @Test
    void refusedRequestsThatStallLeaveThreadsForTheOwner() throws IOException {
        DocumentCollection inbox = rig.create(Scheme.PEKS);
        List<Socket> stalled = new ArrayList<>();
        for (int i = 0; i < 220; i++) {
            stalled.add(stall("/v1/collections/" + inbox.name() + "/documents", "wrong"));
        }

        rig.builder(rig.address())
                .connection(ConnectionOptions.defaults().withReadTimeout(Duration.ofSeconds(20)))
                .build()
                .open(inbox.name())
                .add(WithRig.file("a", "gas"));

        for (Socket socket : stalled) {
            try (socket) {
                assertThat(socket.getInputStream().readNBytes(12))
                        .asString(UTF_8)
                        .isEqualTo("HTTP/1.1 401");
            }
        }
    }

    @Test
    void aRefusedBodyIsReadToItsEndSoThatItsSenderHearsWhy() throws IOException {
        try (Socket socket = stall("/v1/collections/any/documents", "wrong", 20 << 20)) {
            socket.getOutputStream().write(new byte[20 << 20]);
            socket.shutdownOutput();

            assertThat(socket.getInputStream().readAllBytes()).asString(UTF_8).contains("unknown-token");
        }
    }

    @Test
    void aConnectionGoesOnAfterARefusedBodyInChunks() throws IOException {
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), rig.address().getPort())) {
            String requests = """
                    POST /v1/collections/any/documents HTTP/1.1
                    Host: localhost
                    Transfer-Encoding: chunked

                    3
                    gas
                    0

                    GET /actuator/health HTTP/1.1
                    Host: localhost
                    Connection: close

                    """;
            socket.getOutputStream().write(requests.replace("\n", "\r\n").getBytes(UTF_8));
            assertThat(socket.getInputStream().readAllBytes()).asString(UTF_8).contains("unknown-token", "UP");
        }
    }

    private static String firstRefusal(Supplier<HttpResponse<byte[]>> request) {
        HttpResponse<byte[]> refusal = Stream.generate(request)
                .limit(2000)
                .filter(response -> response.statusCode() == 429)
                .findFirst()
                .orElseThrow();
        assertThat(refusal.headers().firstValue("Retry-After")).contains("1");
        return new String(refusal.body(), UTF_8);
    }

    /** A request whose body never comes. */
    private static Socket stall(String path, String token) throws IOException {
        return stall(path, token, 1000);
    }

    private static Socket stall(String path, String token, int length) throws IOException {
        Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), rig.address().getPort());
        socket.getOutputStream()
                .write(("POST " + path + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + token
                                + "\r\nContent-Type: application/octet-stream\r\nContent-Length: " + length
                                + "\r\n\r\n")
                        .getBytes(UTF_8));
        return socket;
    }
}
