package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.DocumentUpdate;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testing.Rig;

/**
 * Adds, updates, syncs, removes, merges and rotates until it is stopped, and says what it is about to do and what was acknowledged. It
 * runs in a test's process or in its own.
 */
final class Churn {
    static final List<String> COLLECTIONS = List.of("text", "inbox");

    private static final int STEPS = 100_000;
    private static final int POPULATION = 30;

    private Churn() {}

    public static void main(String[] arguments) {
        run(
                client(URI.create(arguments[0]), Keyring.recover(arguments[1].toCharArray()), Path.of(arguments[2])),
                Long.parseLong(arguments[3]),
                System.out::println);
    }

    static Veilsearch client(URI address, Keyring keyring, Path state) {
        return Veilsearch.builder(address, Rig.ADMIN_TOKEN)
                .masterKey(keyring)
                .stateFolder(state)
                .connection(ConnectionOptions.defaults().withAttempts(2))
                .build();
    }

    static String textOf(String name) {
        return "gas " + (name + " ").repeat(1 + Math.floorMod(name.hashCode(), 3000));
    }

    static void run(Veilsearch client, long seed, Consumer<String> say) {
        Random random = new Random(seed);
        for (int step = 0; step < STEPS; step++) {
            DocumentCollection collection = client.open(COLLECTIONS.get(random.nextInt(3) / 2));
            List<Hit> stored = collection.list().hits();
            int choice = random.nextInt(14);
            if (choice == 0) {
                say.accept("merging");
                collection.purge();
            } else if (choice == 1) {
                say.accept("rotating");
                collection.access().rotate();
            } else if (choice <= 3 && !stored.isEmpty() && !collection.scheme().isInbox()) {
                String id = stored.get(random.nextInt(stored.size())).document().id();
                String mark = "m" + random.nextInt(1 << 30);
                say.accept("updating");
                collection.update(id, DocumentUpdate.none().withAddedValue("marks", mark));
                say.accept("updated " + id + " " + mark);
            } else if (choice <= 5 && stored.size() > 2) {
                sync(
                        collection,
                        stored.subList(0, 3).stream().map(Hit::document).toList(),
                        say);
            } else if (random.nextInt(2 * POPULATION) < stored.size()) {
                List<String> ids = stored.stream()
                        .map(hit -> hit.document().id())
                        .filter(id -> random.nextInt(8) == 0)
                        .toList();
                ids.forEach(id -> say.accept("removing " + id));
                collection.remove(ids);
                ids.forEach(id -> say.accept("removed " + id));
            } else {
                say.accept("adding");
                List<Document> documents = random.longs(1 + random.nextInt(5), 0, Long.MAX_VALUE)
                        .mapToObj(n -> Document.ofText("d" + n, textOf("d" + n)))
                        .toList();
                collection.addAll(
                        documents,
                        AddOptions.defaults()
                                .withListener(outcome ->
                                        say.accept("added " + outcome.id().orElseThrow())));
            }
        }
    }

    /** The first document's file moves, the second's changes, and the third's is deleted. */
    private static void sync(DocumentCollection collection, List<DocumentInfo> three, Consumer<String> say) {
        three.forEach(document -> say.accept("syncing " + document.id()));
        String moved = three.get(0).name();
        String changed = three.get(1).name();
        collection.addAll(
                List.of(
                        Document.named(moved)
                                .source(Ids.random())
                                .text(textOf(moved))
                                .build(),
                        Document.named(changed)
                                .source(Ids.random())
                                .text(textOf(changed))
                                .original((textOf(changed) + Ids.random()).getBytes(UTF_8))
                                .build()),
                AddOptions.defaults()
                        .withVanished(three.stream().map(DocumentInfo::id).toList())
                        .withListener(outcome ->
                                say.accept((outcome.status() == AddOutcome.Status.VANISHED ? "synced " : "added ")
                                        + outcome.id().orElseThrow())));
    }
}
