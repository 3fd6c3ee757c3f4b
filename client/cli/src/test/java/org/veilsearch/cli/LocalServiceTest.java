package org.veilsearch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testing.RawHttp;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** What commands do when the user's own service has stopped, or their own folder cannot be written. */
class LocalServiceTest extends WithRig {
    @Test
    void theAdminTokenIsNotSentToWhoeverHasThePortAfterServeHasStopped() throws IOException {
        Shell user = owner();
        user.variables.keySet().removeAll(Set.of("VEILSEARCH_SERVER", "VEILSEARCH_TOKEN"));
        int port;
        Shell.Server gateway;
        try (Shell.Server service = user.start("serve", "--port", 0)) {
            port = service.address().getPort();
            user.succeed("ls");
            user.variables.put("VEILSEARCH_GATEWAY_TOKEN", "fictional");
            gateway = user.start("gateway", "--port", 0);
        }

        AtomicInteger heard = new AtomicInteger();
        HttpServer successor = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        successor.createContext("/", request -> {
            heard.incrementAndGet();
            request.close();
        });
        successor.start();
        try (gateway) {
            assertThat(user.fail(1, "ls")).contains("has stopped");
            assertThat(user.fail(1, "backup", folder.resolve("backup"))).contains("has stopped");
            assertThat(new RawHttp(gateway.address(), "fictional")
                            .send("GET", "/api/collections", new byte[0])
                            .body())
                    .asString(UTF_8)
                    .contains("has stopped");
            assertThat(heard).hasValue(0);
        } finally {
            successor.stop(0);
        }
    }

    @Test
    void aGrantAcceptedWhileTheOwnServiceIsDownHidesNoOwnCollection(@TempDir Path elsewhere) throws IOException {
        Shell user = owner();
        String name = rig.newName();
        rig.client().create(name, CollectionOptions.of(Scheme.COMPACT)).add(file("mine", "gas"));
        try (Rig other = new Rig(elsewhere)) {
            DocumentCollection theirs = other.client()
                    .create(name, CollectionOptions.of(Scheme.COMPACT).withShareable(true));
            theirs.add(file("theirs", "gas"));
            Path grant = Files.write(
                    folder.resolve("grant"),
                    theirs.access()
                            .share(Identity.of(rig.keyring), ShareOptions.defaults())
                            .encode());
            rig.tap.cutOffAfter(0);
            user.succeed("accept", grant);
            rig.tap.reset();

            assertThat(user.find(name, "gas")).containsExactly("mine");
            assertThat(user.succeed("ls").err()).contains("is your own collection");

            rig.tap.cutOffAfter(0);
            assertThat(user.run("search", name, "gas").status()).isOne();
        }
    }

    /** A folder in the place of the lock stops all notes, as a full disk does, and also stops a test that runs as root. */
    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "RANKED"})
    void aClientWhoseNotesCannotBeWrittenStillAddsAndReads(Scheme scheme) throws IOException {
        Shell user = owner();
        DocumentCollection cases = rig.create(scheme);
        user.succeed("add", cases.name(), write("a.txt", "gas"));
        Files.delete(folder.resolve("home/marks/lock"));
        Files.createDirectory(folder.resolve("home/marks/lock"));

        user.succeed("add", cases.name(), write("b.txt", "gas"));
        cases.add(file("c", "gas"));

        assertThat(user.find(cases.name(), "gas")).containsExactlyInAnyOrder("a.txt", "b.txt", "c");
    }

    @Test
    void aClientWithNoUsableFolderWorksAndNoticesARollbackWhileItRuns() throws IOException {
        Veilsearch client =
                rig.builder(rig.tap.address()).stateFolder(write("a file", "")).build();
        DocumentCollection cases = client.create(rig.newName(), CollectionOptions.of(Scheme.COMPACT));
        cases.add(file("a", "gas"));
        byte[] empty = rig.tap.to("GET manifest").get(0).answer();
        rig.client().open(cases.name()).add(file("b", "gas"));

        assertThat(Rig.find(cases, "gas")).containsExactlyInAnyOrder("a", "b");
        rig.tap.answer("GET manifest", empty);
        assertThatThrownBy(cases::list).isInstanceOf(RollbackException.class);
    }

    @Test
    void aCacheThatTakesNoMoreIsStillRead() throws IOException {
        DocumentCollection cached = rig.create(Scheme.COMPACT);
        DocumentCollection blocked = rig.create(Scheme.COMPACT);
        Stream.of(cached, blocked).forEach(each -> each.add(file("a", "gas")));
        Veilsearch.Builder device = rig.builder(rig.tap.address()).stateFolder(folder);
        device.build().open(cached.name()).search("gas");
        write("cache/" + rig.api(blocked).details().id(), "in the way");

        try (Veilsearch client = device.build()) {
            assertThat(Rig.find(client.open(blocked.name()), "gas")).containsExactly("a");
            rig.tap.reset();
            assertThat(Rig.find(client.open(cached.name()), "gas")).containsExactly("a");
            assertThat(rig.tap.to("GET segments/ID")).isEmpty();
        }
    }

    private Shell owner() {
        rig.keyring.save(folder.resolve("home/keyring"), "correct horse".toCharArray());
        return new Shell(folder.resolve("home"), rig.tap.address());
    }
}
