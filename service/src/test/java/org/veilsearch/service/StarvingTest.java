package org.veilsearch.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.Role;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.TokenRole;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.http.AccessApi;
import org.veilsearch.sdk.internal.sharing.SignedGrant;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** No caller takes so much of the service that another goes without. */
class StarvingTest extends WithRig {
    private final List<Socket> stalled = new ArrayList<>();

    @AfterEach
    void hangUp() throws IOException {
        for (Socket socket : stalled) {
            socket.close();
        }
    }

    @Test
    void slowSendersTakeNeitherTheThreadsNorTheHeapOfAnother() throws IOException {
        DocumentCollection inbox = rig.create(Scheme.PEKS);
        for (int sender = 0; sender < 7; sender++) {
            String token = new AccessApi(rig.api(inbox))
                    .issueToken(new Messages.NewToken(Role.SENDER, "", null))
                    .token();
            for (int upload = 0; upload < 8; upload++) {
                announceLargeBody(inbox, "documents?count=1&batch=" + Ids.random(), token);
            }
        }

        inbox.access()
                .invite("another")
                .withConnection(ConnectionOptions.defaults().withReadTimeout(Duration.ofSeconds(20)))
                .send(Document.named("a").text("gas ".repeat(100_000)).build());

        assertThat(Rig.original(inbox, "a")).hasSize(400_000);
    }

    @Test
    void aSlowRecipientTakesNeitherTheThreadsNorTheHeapOfTheOwner() throws IOException {
        DocumentCollection cases = rig.createShareable(Scheme.COMPACT);
        Keyring eve = Keyring.generate();
        SignedGrant grant = (SignedGrant) cases.access().share(Identity.of(eve), ShareOptions.defaults());
        String token = new String(grant.open(eve.load()).token().expose(), UTF_8);
        for (int request = 0; request < 520; request++) {
            announceLargeBody(cases, "documents/read", token);
        }

        DocumentCollection owned = rig.builder(rig.address())
                .connection(ConnectionOptions.defaults().withReadTimeout(Duration.ofSeconds(20)))
                .build()
                .open(cases.name());

        assertThat(Rig.original(owned, owned.add(Document.ofText("a", "gas ".repeat(100_000)))))
                .hasSize(400_000);
    }

    @Test
    void searchesOfARankedInboxLeaveOnlyAFewQueriesInTheCatalog() {
        DocumentCollection inbox = rig.create(Scheme.RANKED);
        inbox.add(file("a", "gas"));
        DocumentCollection reader = Veilsearch.builder(
                        rig.tap.address(), inbox.access().issueToken(TokenRole.READER, ""))
                .masterKey(rig.keyring)
                .build()
                .open(inbox.name());
        assertThat(Rig.find(inbox, "gas")).containsExactly("a");
        Catalog catalog = rig.bean(Catalog.class);
        long others = catalog.number("SELECT COUNT(*) FROM ranked_query");

        for (int search = 0; search < 80; search++) {
            assertThat(Rig.find(reader, "gas")).containsExactly("a");
        }

        assertThat(catalog.number("SELECT COUNT(*) FROM ranked_query")).isEqualTo(others + 64);
    }

    /** Sends the length of a body, and of its first frame, that would take much of the heap, and then nothing. */
    private void announceLargeBody(DocumentCollection collection, String route, String token) throws IOException {
        Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), rig.address().getPort());
        stalled.add(socket);
        DataOutputStream out = new DataOutputStream(socket.getOutputStream());
        out.write(("POST /v1/collections/" + collection.name() + "/" + route
                        + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + token
                        + "\r\nContent-Type: application/octet-stream\r\nContent-Length: " + (61 << 20) + "\r\n\r\n")
                .getBytes(UTF_8));
        out.writeInt(60 << 20);
    }
}
