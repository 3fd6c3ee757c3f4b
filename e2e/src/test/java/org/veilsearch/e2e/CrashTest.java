package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;
import org.veilsearch.testing.Programs;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.ServiceProcess;
import org.veilsearch.testing.Storage;

/** SIGKILL at random moments. {@code -Dveilsearch.test.rounds=50} runs more rounds than the three of every build. */
@Tag("long")
class CrashTest {
    private static final int ROUNDS = Integer.getInteger("veilsearch.test.rounds", 3);
    private static final List<String> ACTIVITIES =
            List.of("adding", "updating", "syncing", "removing", "merging", "rotating");

    private final Keyring keyring = Keyring.generate();
    private final Keyring recipient = Keyring.generate();
    private final Random random = new Random(ROUNDS);
    private final List<Grant> grants = new ArrayList<>();
    private final Set<String> kept = new HashSet<>();
    private final Set<String> removed = new HashSet<>();
    /** The documents that a sync may have turned into earlier versions. */
    private final Set<String> liveOrEarlier = new HashSet<>();

    private final Map<String, Set<String>> marks = new HashMap<>();
    private final Map<String, Integer> killedWhile = new TreeMap<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Storage.class)
    void killingTheServiceLosesNothing(Storage storage) {
        try (ServiceProcess service = start(storage)) {
            for (int round = 0; round < ROUNDS; round++) {
                List<String> said = new CopyOnWriteArrayList<>();
                long seed = random.nextLong();
                CompletableFuture<Void> work = CompletableFuture.runAsync(
                        () -> Churn.run(client(service), seed, said::add), task -> new Thread(task).start());
                awaitMoment(round, () -> said, work::isDone);
                assertThat(work).isNotDone();
                service.kill();
                assertThatThrownBy(work::join).hasCauseInstanceOf(ServiceException.class);
                service.start();
                check(service, said);
            }
        }
        report("the service, " + storage);
    }

    @Test
    void killingTheClientLosesNothing() throws IOException {
        try (ServiceProcess service = start(Storage.EMBEDDED)) {
            for (int round = 0; round < ROUNDS; round++) {
                Path said = folder.resolve("said" + round);
                List<String> command = new ArrayList<>(Programs.java(Churn.class));
                command.addAll(List.of(
                        service.address().toString(),
                        new String(keyring.recoveryCode()),
                        folder.resolve("state").toString(),
                        "" + random.nextLong()));
                Process client = new ProcessBuilder(command)
                        .redirectOutput(said.toFile())
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start();
                awaitMoment(round, () -> assertDoesNotThrow(() -> Files.readAllLines(said)), () -> !client.isAlive());
                assertThat(client.isAlive()).isTrue();
                client.destroyForcibly().onExit().join();
                // Its last request may still be running.
                UncheckedWaits.sleep(500);
                check(service, Files.readAllLines(said));
            }
        }
        report("the client");
    }

    /** Reclaiming and repacking run all the time, so that they are interrupted too. */
    private ServiceProcess start(Storage storage) {
        Map<String, String> settings = storage.settings();
        settings.putAll(Map.of("veilsearch.grace", "5s", "veilsearch.maintenance-interval", "300ms"));
        ServiceProcess service = new ServiceProcess(folder.resolve("data"), settings);
        for (Scheme scheme : List.of(Scheme.COMPACT, Scheme.PEKS)) {
            DocumentCollection collection = client(service)
                    .create(
                            Churn.COLLECTIONS.get(grants.size()),
                            Rig.defaults(scheme).withShareable(true));
            grants.add(collection
                    .access()
                    .share(
                            Identity.of(recipient),
                            ShareOptions.defaults().withKeywords(scheme.isInbox() ? List.of("gas") : List.of())));
            collection.addAll(
                    IntStream.range(0, 20)
                            .mapToObj(i -> Document.ofText("first" + i, Churn.textOf("first" + i)))
                            .toList(),
                    AddOptions.defaults()
                            .withListener(outcome -> kept.add(outcome.id().orElseThrow())));
        }
        return service;
    }

    private void check(ServiceProcess service, List<String> said) {
        for (String line : said) {
            String id = line.substring(line.indexOf(' ') + 1);
            if (line.startsWith("added ")) {
                kept.add(id);
            } else if (line.startsWith("removing ")) {
                kept.remove(id);
                liveOrEarlier.remove(id);
            } else if (line.startsWith("syncing ")) {
                kept.remove(id);
                liveOrEarlier.add(id);
            } else if (line.startsWith("updated ")) {
                marks.computeIfAbsent(id.split(" ", 2)[0], unused -> new HashSet<>())
                        .add(id.split(" ", 2)[1]);
            } else if (line.startsWith("removed ")) {
                removed.add(id);
            }
        }
        killedWhile.merge(said.get(said.size() - 1).replaceAll("(ed|ing).*", "ing"), 1, Integer::sum);
        List<DocumentCollection> owned =
                Churn.COLLECTIONS.stream().map(client(service)::open).toList();
        Set<String> reachable = assertWhole(owned);
        owned.forEach(collection -> collection
                .versions()
                .forEach(version -> reachable.add(version.document().id())));
        assertThat(reachable).containsAll(liveOrEarlier);
        assertWhole(grants.stream()
                .map(grant ->
                        Veilsearch.builder(grant).masterKey(recipient).build().open(grant.collectionName()))
                .toList());
    }

    private Set<String> assertWhole(List<DocumentCollection> collections) {
        Set<String> found = new HashSet<>();
        for (DocumentCollection collection : collections) {
            assertThat(collection.verify().problems()).isEmpty();
            for (Hit hit : collection.search("gas", Rig.ALL).hits()) {
                ByteArrayOutputStream original = new ByteArrayOutputStream();
                collection.get(hit.document().id(), original);
                assertThat(original.toString(UTF_8))
                        .matches(text -> text.replaceFirst("[0-9a-f]{32}$", "")
                                .equals(Churn.textOf(hit.document().name())));
                assertThat(hit.fields().getOrDefault("marks", List.of()))
                        .containsAll(marks.getOrDefault(hit.document().id(), Set.of()));
                found.add(hit.document().id());
            }
        }
        assertThat(found).containsAll(kept).noneMatch(removed::contains);
        return found;
    }

    /** A random moment after each activity has begun, in turn, so that a slow machine meets them all too. */
    private void awaitMoment(int round, Supplier<List<String>> said, BooleanSupplier ended) {
        String activity = ACTIVITIES.get(round % ACTIVITIES.size());
        for (int waited = 0;
                waited < 60_000
                        && !ended.getAsBoolean()
                        && said.get().stream().noneMatch(line -> line.startsWith(activity));
                waited++) {
            UncheckedWaits.sleep(2);
        }
        UncheckedWaits.sleep(random.nextInt(4 << random.nextInt(8)));
    }

    private Veilsearch client(ServiceProcess service) {
        return Churn.client(service.address(), keyring, folder.resolve("state"));
    }

    private void report(String victim) {
        System.out.println("Killed " + victim + ", while " + killedWhile + "; " + kept.size() + " documents kept and "
                + removed.size() + " removed");
    }
}
