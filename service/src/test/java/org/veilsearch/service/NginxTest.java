package org.veilsearch.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;
import org.veilsearch.testing.Checkout;
import org.veilsearch.testing.Programs;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** The service behind nginx, with its defaults and as the manual sets it up. */
@Tag("long")
class NginxTest extends WithRig {
    private static final Document LARGE = Document.ofText("large", "gas " + "x ".repeat(1 << 20));

    @TempDir
    Path prefix;

    private Process nginx;

    @AfterEach
    void stopNginx() {
        if (nginx != null) {
            nginx.destroy();
            nginx.onExit().join();
        }
    }

    @Test
    void underItsDefaultsBatchesShrinkAndWhatCannotIsToldTheLimit() throws IOException {
        DocumentCollection cases =
                create(start("location / { proxy_pass http://127.0.0.1:8470; }"), ConnectionOptions.defaults());
        List<Document> small = IntStream.range(0, 40)
                .mapToObj(i -> Document.ofText("d" + i, "gas " + "x ".repeat(15_000)))
                .toList();
        assertThat(cases.addAll(small).count(AddOutcome.Status.ADDED)).isEqualTo(40);
        assertThatThrownBy(() -> cases.add(LARGE)).hasMessageContaining("client_max_body_size");
        assertThat(cases.search("gas").total()).isEqualTo(40);
    }

    @Test
    void theManualsConfigurationTakesLargeDocumentsAndOutlastsARestart() throws IOException {
        String manual = Files.readString(Checkout.ROOT.resolve("docs/operations.md"));
        CountDownLatch refusals =
                new CountDownLatch(ConnectionOptions.defaults().attempts());
        DocumentCollection cases = create(
                start(manual.replaceAll("(?s).*```nginx(.*?)```.*", "$1")),
                ConnectionOptions.defaults().withListener(exchange -> {
                    if (exchange.status() == 502) {
                        refusals.countDown();
                    }
                }));
        CompletableFuture<String> added = new CompletableFuture<>();
        rig.whileStopped(() -> {
            added.completeAsync(() -> cases.add(LARGE), task -> new Thread(task).start());
            while (refusals.getCount() > 0 && !added.isDone()) {
                UncheckedWaits.sleep(20);
            }
        });
        assertThat(Rig.original(cases, added.join())).hasSize(4 + (2 << 20));
    }

    private static DocumentCollection create(URI proxy, ConnectionOptions options) {
        return rig.builder(proxy)
                .connection(options)
                .build()
                .create(rig.newName(), CollectionOptions.of(Scheme.COMPACT));
    }

    private URI start(String server) throws IOException {
        Path program = Programs.require("nginx", "/usr/sbin");
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path configuration = Files.writeString(prefix.resolve("nginx.conf"), """
                daemon off; master_process off; pid pid; error_log errors; events {}
                http {
                  access_log off; client_body_temp_path body; proxy_temp_path proxy;
                  fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
                  server { listen 127.0.0.1:%d; %s }
                }""".formatted(
                port, server.replace("http://127.0.0.1:8470", rig.address().toString())));
        nginx = new ProcessBuilder(program.toString(), "-p", prefix.toString(), "-c", configuration.toString())
                .redirectError(prefix.resolve("stderr").toFile())
                .start();
        while (nginx.isAlive() && Files.notExists(prefix.resolve("pid"))) {
            UncheckedWaits.sleep(20);
        }
        assertThat(nginx.isAlive())
                .as(Files.readString(prefix.resolve("stderr")))
                .isTrue();
        return URI.create("http://127.0.0.1:" + port);
    }
}
