package org.veilsearch.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;
import org.veilsearch.testing.Checkout;
import org.veilsearch.testing.Programs;
import org.veilsearch.testing.RawHttp;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.ServiceProcess;
import org.veilsearch.testing.Storage;
import org.veilsearch.testing.WithRig;

/** Stores that fail for a while. Nothing is acknowledged falsely, and the service recovers without a restart. */
class FaultsTest {
    private final Set<String> acknowledged = new HashSet<>();

    @TempDir
    Path folder;

    /** It fills the folder VEILSEARCH_TEST_SMALL_DISK if that is set, and otherwise lowers the process's limit on files. */
    @Test
    void aFullDisk() throws IOException {
        Optional<Path> disk = Optional.ofNullable(System.getenv("VEILSEARCH_TEST_SMALL_DISK"))
                .map(root -> Path.of(root, Ids.random()));
        Path prlimit = Programs.require("prlimit");
        try (ServiceProcess service = new ServiceProcess(disk.orElse(folder), Map.of())) {
            DocumentCollection cases = Veilsearch.builder(service.address(), Rig.ADMIN_TOKEN)
                    .masterKey(Keyring.generate())
                    .stateFolder(folder.resolve("state"))
                    .connection(ConnectionOptions.defaults().withAttempts(2))
                    .build()
                    .create("cases", Rig.defaults(Scheme.COMPACT));
            add(cases);
            for (int room : new int[] {0, 150_000}) {
                if (disk.isPresent()) {
                    Files.write(
                            disk.get().resolve("ballast"),
                            new byte[(int) disk.get().toFile().getUsableSpace() - room]);
                } else {
                    run(prlimit, "--pid=" + service.pid(), "--fsize=" + room + ":");
                }
                assertThatThrownBy(() -> IntStream.range(0, 200).forEach(i -> add(cases)))
                        .isInstanceOfSatisfying(
                                ServiceException.class,
                                e -> assertThat(e.code()).isEqualTo("storage-failed"))
                        .hasMessageContaining("disk");
                assertThat(cases.search("gas", Rig.ALL).total()).isGreaterThanOrEqualTo(acknowledged.size());
                Files.deleteIfExists(disk.orElse(folder).resolve("ballast"));
                run(prlimit, "--pid=" + service.pid(), "--fsize=unlimited:");
                assertRecovered(cases);
            }
        } finally {
            FileSystemUtils.deleteRecursively(disk.orElse(null));
        }
    }

    @Test
    void aRestartedPostgres() {
        try (Rig rig = new Rig(folder, Storage.SHARED.settings())) {
            DocumentCollection cases = rig.create(Scheme.COMPACT);
            add(cases);
            Path servers = Checkout.ROOT.resolve(".ci/servers");
            DocumentCollection once = rig.builder(rig.address())
                    .connection(ConnectionOptions.defaults().withAttempts(1))
                    .build()
                    .open(cases.name());
            // The crash falls among the adds, and lasts until one of them has failed.
            CompletableFuture<Void> crash =
                    CompletableFuture.runAsync(() -> run(servers, "crash-postgres"), task -> new Thread(task).start());
            try {
                assertThatThrownBy(() -> {
                            while (!crash.isDone()) {
                                add(once);
                            }
                            add(once);
                        })
                        .isInstanceOfSatisfying(
                                ServiceException.class,
                                e -> assertThat(e.code()).isEqualTo("unavailable"))
                        .hasMessageContaining("cannot reach its catalog");
            } finally {
                crash.join();
                run(servers, "resume-postgres");
            }
            awaitReadiness(rig, 200);
            assertRecovered(cases);
        }
    }

    @Test
    void s3ErrorsAndTimeOuts() throws IOException {
        Map<String, String> settings = Storage.SHARED.settings();
        try (Relay s3 = new Relay(URI.create(settings.get("veilsearch.s3.endpoint")))) {
            settings.putAll(Map.of("veilsearch.s3.endpoint", s3.address(), "veilsearch.s3.timeout", "1s"));
            try (Rig rig = new Rig(folder, settings)) {
                Veilsearch impatient = rig.builder(rig.address())
                        .connection(ConnectionOptions.defaults().withAttempts(1))
                        .build();
                DocumentCollection cases = rig.create(Scheme.PEKS);
                add(cases);
                DocumentCollection once = impatient.open(cases.name());
                Invitation sender = once.access()
                        .invite("")
                        .withConnection(ConnectionOptions.defaults().withAttempts(1));
                for (Relay.Fault fault : Relay.Fault.values()) {
                    s3.fail(fault, Integer.MAX_VALUE);
                    for (Runnable call : List.<Runnable>of(
                            () -> sender.send(Document.ofText("lost", "gas")), () -> once.search("gas"))) {
                        assertThatThrownBy(call::run)
                                .as("%s", fault)
                                .isInstanceOfSatisfying(
                                        ServiceException.class,
                                        e -> assertThat(e.code()).isEqualTo("unavailable"));
                    }
                    if (fault == Relay.Fault.ERROR) {
                        awaitReadiness(rig, 503);
                    }
                    s3.fail(fault, 2);
                    assertRecovered(cases);
                }
                assertThat(Rig.names(cases.list())).doesNotContain("lost");
                awaitReadiness(rig, 200);
            }
        }
    }

    @Test
    void killingAReplicaMidSearchCostsARetry() {
        Map<String, String> settings = Storage.SHARED.settings();
        try (Rig rig = new Rig(folder.resolve("one"), settings);
                ServiceProcess other = new ServiceProcess(folder.resolve("two"), settings)) {
            List<DocumentCollection> collections = Stream.of(Scheme.RANKED, Scheme.COMPACT, Scheme.HXT, Scheme.PEKS)
                    .map(Rig::hxtOnTheServiceElseDefaults)
                    .map(rig::create)
                    .toList();
            collections.forEach(collection -> collection.addAll(WithRig.files(300, "gas price")));
            rig.tap.alsoTo(other.address());
            collections.forEach(collection -> collection.search("gas w7"));
            rig.tap.reset();
            rig.tap.beforeNext("POST search/ranked", () -> rig.tap.beforeNext("POST search/ranked", other::kill));

            collections.forEach(collection ->
                    assertThat(Rig.names(collection.search("gas w7"))).startsWith("f7"));
            assertThat(rig.tap.unanswered()).isGreaterThanOrEqualTo(collections.size());
        }
    }

    private void add(DocumentCollection collection) {
        acknowledged.add(collection.add(Document.ofText("d", "gas " + "x ".repeat(20_000))));
    }

    private void assertRecovered(DocumentCollection collection) {
        add(collection);
        assertThat(collection.search("gas", Rig.ALL).hits())
                .extracting(hit -> hit.document().id())
                .containsAll(acknowledged);
        assertThat(collection.verify().problems()).isEmpty();
    }

    /** The service asks its stores at most once a second, so its first answer may be an earlier one. */
    static void awaitReadiness(Rig rig, int status) {
        for (int polls = 0; polls < 300 && readiness(rig) != status; polls++) {
            UncheckedWaits.sleep(100);
        }
        assertThat(readiness(rig)).isEqualTo(status);
    }

    private static int readiness(Rig rig) {
        return new RawHttp(rig.address(), "")
                .send("GET", "/actuator/health/readiness", new byte[0])
                .statusCode();
    }

    private static void run(Object... command) {
        ProcessBuilder process = new ProcessBuilder(
                        Arrays.stream(command).map(Object::toString).toList())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        assertThat(assertDoesNotThrow(process::start).onExit().join().exitValue())
                .isZero();
    }
}
