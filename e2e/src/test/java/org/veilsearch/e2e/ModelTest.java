package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.protocol.internal.IndexRound;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentUpdate;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.Storage;
import org.veilsearch.testing.Tap;

/** Random histories of a full-text collection, against a {@link Model}. */
@Tag("long")
class ModelTest {
    private static final Map<Storage, Rig> RIGS = new EnumMap<>(Storage.class);

    @TempDir
    static Path folder;

    private Rig rig;

    private final Map<String, Model.Item> live = new TreeMap<>();
    /** Each live document as it was added, before any update or move. */
    private final Map<String, Model.Item> added = new TreeMap<>();

    private final List<String> earlierOriginals = new ArrayList<>();
    private Random random;
    private Model model;
    private DocumentCollection collection;

    @AfterAll
    static void stop() {
        RIGS.values().forEach(Rig::close);
    }

    /**
     * The second column is the threshold of {@code hxt}, and empty for the default, under which all these segments are
     * local. At 600 bytes the smallest segments are local and the others are not. The shared store has two replicas.
     */
    @ParameterizedTest
    @CsvSource({
        "COMPACT, , 1, EMBEDDED, true, 0",
        "COMPACT, , 2, SHARED, false, 0",
        "HXT, 0, 4, SHARED, true, 100",
        "HXT, 600, 5, EMBEDDED, true, 30"
    })
    void agreesWithAPlaintextIndexThroughAnyHistory(
            Scheme scheme, Integer localBytes, long seed, Storage storage, boolean keepsState, int fewestRounds) {
        rig = RIGS.computeIfAbsent(
                storage,
                unused -> storage == Storage.SHARED
                        ? new Rig(folder.resolve("shared"), storage.settings()).withReplica()
                        : new Rig(folder));
        random = new Random(seed);
        model = new Model(random);
        rig.tap.reset();
        Path state = rig.folder.resolve("state" + seed);
        Supplier<Veilsearch> device = () -> {
            Path chosen = random.nextBoolean() ? state : state.resolve("other");
            Veilsearch.Builder builder = rig.builder(rig.tap.address());
            return (keepsState ? builder.stateFolder(chosen) : builder).build();
        };
        collection = device.get()
                .create(
                        rig.newName(),
                        localBytes == null ? Rig.defaults(scheme) : searchedOnTheServiceAbove(localBytes, scheme));
        int telling = 0;
        int mostSegments = 0;
        for (int step = 0; step < 90; step++) {
            // Format 1 has no updates, so it comes back only before the first.
            switch (random.nextInt(step < 40 ? 15 : 20)) {
                case 14 -> {
                    if (step < 40) {
                        FirstFormatWriter.rewrite(rig, collection, 25);
                    }
                }
                case 15, 16, 17 -> update();
                case 18, 19 -> sync();
                case 0, 1, 2 -> remove();
                case 3 -> collection = device.get().open(collection.name());
                case 4 -> rig.reclaimEverything();
                case 5 -> rewrite();
                default -> add();
            }
            for (int i = 0; i < 3; i++) {
                int hits = ask();
                telling += hits > 0 && hits < live.size() ? 1 : 0;
            }
        }
        List<Tap.Exchange> rounds = rig.tap.to("POST search/" + scheme);
        for (Tap.Exchange round : rounds) {
            mostSegments = Math.max(mostSegments, (int) IndexRound.decode(round.body()).parts().stream()
                    .map(IndexRound.Part::index)
                    .distinct()
                    .count());
        }
        assertThat(telling).isGreaterThan(150);
        if (localBytes == null) {
            assertThat(rounds).isEmpty();
        } else {
            assertThat(rounds.size()).isGreaterThan(fewestRounds);
            assertThat(mostSegments).isBetween(localBytes == 0 ? 3 : 1, 12);
        }
        assertThat(collection.verify().problems()).isEmpty();
        added.forEach((name, item) ->
                assertThat(Rig.original(collection, name)).asString(UTF_8).isEqualTo(item.toString()));
        assertThat(collection.versions())
                .extracting(version -> {
                    ByteArrayOutputStream original = new ByteArrayOutputStream();
                    collection.get(version.document().id(), original);
                    return original.toString(UTF_8);
                })
                .containsExactlyInAnyOrderElementsOf(earlierOriginals);
    }

    private static CollectionOptions searchedOnTheServiceAbove(int segmentBytes, Scheme scheme) {
        return CollectionOptions.of(scheme).withLocalSegmentBytes(segmentBytes);
    }

    private void add() {
        List<Document> batch = new ArrayList<>();
        Map<AddOutcome.Status, Long> expected = new HashMap<>();
        for (int left = 1 + random.nextInt(random.nextInt(5) == 0 ? 30 : 4); left > 0; left--) {
            String name = String.valueOf(random.nextInt(120));
            Model.Item item = live.containsKey(name) && random.nextBoolean() ? added.get(name) : model.item(name);
            Model.Item old = added.put(name, item);
            if (!item.equals(old)) {
                live.put(name, item);
                Stream.ofNullable(old).map(Model.Item::toString).forEach(earlierOriginals::add);
            }
            expected.merge(
                    old == null
                            ? AddOutcome.Status.ADDED
                            : old.equals(item) ? AddOutcome.Status.UNCHANGED : AddOutcome.Status.REPLACED,
                    1L,
                    Long::sum);
            batch.add(item.document(name));
        }
        AddReport report = collection.addAll(batch);
        assertThat(report.warnings()).isEmpty();
        for (AddOutcome.Status status : AddOutcome.Status.values()) {
            assertThat(report.count(status)).as("%s", status).isEqualTo(expected.getOrDefault(status, 0L));
        }
    }

    private void remove() {
        int oneIn = 2 + random.nextInt(20);
        List<String> names = live.keySet().stream()
                .filter(name -> random.nextInt(oneIn) == 0)
                .toList();
        collection.remove(names.stream().map(name -> collection.find(name).id()).toList());
        names.forEach(live::remove);
        names.forEach(added::remove);
    }

    private void update() {
        Model.Item other = model.item("0");
        List<String> names =
                live.keySet().stream().filter(name -> random.nextInt(10) == 0).toList();
        collection.updateAll(
                collection.idsOf(names),
                DocumentUpdate.none()
                        .withTitle(String.join(" ", other.subject()))
                        .withField("matter", other.matter())
                        .withDate(other.document().date()));
        names.forEach(name ->
                live.compute(name, (unused, old) -> old.with(name, other.subject(), other.matter(), other.day())));
    }

    /** Some files vanish, and about half of those turn up under new names. */
    private void sync() {
        List<String> gone =
                live.keySet().stream().filter(name -> random.nextInt(8) == 0).toList();
        List<String> ids = collection.idsOf(gone);
        List<Document> moved = new ArrayList<>();
        Map<String, String> idsByNewName = new HashMap<>();
        for (String name : gone) {
            Model.Item file = added.remove(name);
            Model.Item was = live.remove(name);
            String to = String.valueOf(1000 + random.nextInt(1 << 30));
            if (random.nextBoolean()) {
                added.put(to, file);
                live.put(to, was.with(to, was.subject(), was.matter(), file.day()));
                moved.add(file.document(to));
                idsByNewName.put(to, ids.get(gone.indexOf(name)));
            } else {
                earlierOriginals.add(file.toString());
            }
        }
        collection.addAll(moved, AddOptions.defaults().withVanished(ids));
        idsByNewName.forEach(
                (name, id) -> assertThat(collection.find(name).id()).isEqualTo(id));
    }

    private void rewrite() {
        if (random.nextBoolean()) {
            collection.purge();
        } else {
            Report report = collection.reindex();
            assertThat(report.problems()).isEmpty();
            assertThat(report.documents()).isEqualTo(live.size());
        }
    }

    private int ask() {
        boolean free = collection.scheme() == Scheme.COMPACT && random.nextInt(8) == 0;
        Model.Question question = free ? model.freeText() : model.question(random.nextInt(4));
        Query typed = free ? Query.any(question.text()) : Query.parse(question.text());
        String exactly = random.nextInt(6) == 0 ? model.matter(3) : "";
        Sort sort = random.nextBoolean() ? Sort.NEWEST : Sort.OLDEST;
        Comparator<Model.Item> byDay = Comparator.comparing(Model.Item::day);
        List<String> expected = live.values().stream()
                .filter(question.truth()
                        .and(item -> exactly.isEmpty() || item.matter().equals(exactly)))
                .sorted(sort.equals(Sort.OLDEST) ? byDay : byDay.reversed())
                .map(Model.Item::name)
                .toList();
        int offset = random.nextInt(4) == 0 ? random.nextInt(8) : 0;
        int limit = offset == 0 ? 0 : 5;
        SearchResult result = collection.search(
                exactly.isEmpty() ? typed : typed.and(Query.field("matter", exactly)),
                Rig.ALL.withSort(sort).withOffset(offset).withLimit(limit).withSnippets(offset > 0));
        result.hits()
                .forEach(hit -> assertThat(hit.fields())
                        .containsEntry(
                                "matter",
                                List.of(live.get(hit.document().name()).matter())));
        assertThat(result.total()).as(question.text()).isEqualTo(expected.size());
        assertThat(Rig.names(result))
                .as(question.text())
                .isEqualTo(expected.stream()
                        .skip(offset)
                        .limit(limit == 0 ? 999 : limit)
                        .toList());
        return expected.size();
    }
}
