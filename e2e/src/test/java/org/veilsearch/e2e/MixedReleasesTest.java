package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.protocol.internal.TableRows;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.http.AdminApi;
import org.veilsearch.sdk.internal.http.Body;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.service.VeilsearchService;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** Of a client, a service and stored data, whichever is the older says to upgrade, and changes nothing. */
class MixedReleasesTest extends WithRig {
    @Test
    void anInboxRefusesARemovalWithoutAllItsReceipts() {
        DocumentCollection inbox = rig.create(Scheme.RANKED);
        inbox.addAll(files(2, "gas"));
        List<DocumentId> both = Rig.documentIds(rig.api(inbox));
        rig.tap.cutOff((route, body) -> route.equals("POST documents/remove"));
        assertThatThrownBy(() -> inbox.remove(List.of(both.get(0).hex()))).hasMessageContaining("418");
        rig.tap.reset();

        assertThatThrownBy(() -> rig.api(inbox).removeDocuments(both))
                .hasMessageContaining("upgrade this Veilsearch client");

        assertThat(Rig.find(inbox, "gas")).containsExactlyInAnyOrder("f0", "f1");
    }

    @Test
    void nothingIsCreatedOnAServiceOfRelease1() throws IOException {
        byte[] answerOfRelease1 =
                "{\"code\":\"forbidden\",\"detail\":\"The service has no such route; see /v3/api-docs\"}"
                        .getBytes(UTF_8);
        List<String> methods = new CopyOnWriteArrayList<>();
        HttpServer old = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        old.createContext("/", exchange -> {
            methods.add(exchange.getRequestMethod());
            exchange.sendResponseHeaders(403, answerOfRelease1.length);
            exchange.getResponseBody().write(answerOfRelease1);
            exchange.close();
        });
        old.start();
        try (Veilsearch client = rig.builder(
                        URI.create("http://127.0.0.1:" + old.getAddress().getPort()))
                .build()) {
            assertThatThrownBy(() -> client.create("cases", CollectionOptions.of(Scheme.COMPACT)))
                    .hasMessageEndingWith("upgrade the service");
            assertThat(methods).containsExactly("GET");
        } finally {
            old.stop(0);
        }
    }

    @Test
    void nothingIsCreatedOnAServiceOfAnEarlierProtocol() {
        rig.tap.answer("GET /v1/protocol", "{\"version\":1}".getBytes(UTF_8));

        assertThatThrownBy(() -> rig.create(Scheme.COMPACT)).hasMessageEndingWith("upgrade the service");

        assertThat(rig.tap.exchanges).isEmpty();
    }

    @Test
    void aReaderOfTheFirstKeySetRefusesANewCollection() {
        byte[] keys = rig.api(rig.create(Scheme.COMPACT)).details().sealedKeys();

        assertThatThrownBy(() -> new Format("CKEY", 1, "key set").decode(keys, in -> in.raw(in.remaining())))
                .isInstanceOf(NewerFormatException.class);
    }

    @Test
    void theServiceDoesNotStartOnALaterCatalog() throws IOException {
        Path copy = Files.createDirectory(folder.resolve("later")).resolve("catalog.db");
        Catalog catalog = rig.bean(Catalog.class);
        catalog.update(
                "INSERT INTO flyway_schema_history (installed_rank, version, description, type, script,"
                        + " installed_by, execution_time, success) VALUES (999, '999', 'later', 'SQL', 'V999__later.sql', '', 0, 1)");
        try {
            catalog.update("VACUUM INTO ?", copy.toString());
        } finally {
            catalog.update("DELETE FROM flyway_schema_history WHERE installed_rank = 999");
        }

        assertThatThrownBy(() -> VeilsearchService.start(
                        copy.getParent(), Rig.secret(Rig.ADMIN_TOKEN), Map.of("server.port", "0")))
                .isInstanceOf(NewerFormatException.class)
                .hasMessageContaining("upgrade this Veilsearch service");
    }

    @Test
    void aBackupWithALaterColumnIsNotRestored() throws IOException {
        ByteArrayOutputStream backup = new ByteArrayOutputStream();
        Frames.write(
                backup,
                new TableRows("ended_access", List.of("collection_id", "id", "later"), List.of(List.of("a", "b", "c")))
                        .encode());
        Frames.write(backup, TableRows.END.encode());

        try (Connection service =
                new Connection(rig.address(), Rig.secret(Rig.ADMIN_TOKEN), ConnectionOptions.defaults())) {
            assertThatThrownBy(
                            () -> new AdminApi(service).restoreCatalog(Body.binary(backup.toByteArray()), false, false))
                    .hasMessageContaining("upgrade the service");
        }
    }
}
