package org.veilsearch.sdk.internal.segment;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.ServiceException;

/** Commits and merges on a service in memory, with seeded failures and a rival writer between any two requests. */
class CommitFaultsTest {
    private static final SearchOptions ALL =
            SearchOptions.defaults().withLimit(0).withSnippets(false);

    /** Each writer has files of its own, by name, with the word that is their version. */
    private final Map<String, String> files = new TreeMap<>();

    private final Map<String, String> rivalsFiles = new TreeMap<>();
    private volatile boolean armed;
    private int failures;
    private int races;

    @ParameterizedTest
    @CsvSource({"COMPACT, 1", "COMPACT, 2", "HXT, 3"})
    void everyWriteHappensWholeOrNotAtAll(Scheme scheme, int seed) {
        MemoryService service = new MemoryService(scheme);
        DocumentCollection writer = service.device();
        DocumentCollection rival = service.device();
        Random random = new Random(seed);
        Consumer<String> mishap = route -> {
            int dice = armed ? random.nextInt(14) : -1;
            if (dice == 0) {
                throw MemoryService.unreachable();
            } else if (dice == 1) {
                armed = false;
                races++;
                Map<String, String> next = new TreeMap<>(rivalsFiles);
                change(rival, "rival", next, random).run();
                rivalsFiles.clear();
                rivalsFiles.putAll(next);
                armed = true;
            }
        };
        service.before = mishap;
        service.after = mishap;
        for (int step = 0; step < 80; step++) {
            Map<String, String> next = new TreeMap<>(files);
            Runnable write = change(writer, "own", next, random);
            armed = true;
            boolean acknowledged = false;
            try {
                write.run();
                acknowledged = true;
            } catch (ServiceException e) {
                failures++;
            }
            armed = false;
            Map<String, String> found = contents(step % 8 == 0 ? service.device() : writer, "own");
            assertThat(found).as("step %d", step).isIn(acknowledged ? List.of(next) : List.of(next, files));
            assertThat(contents(writer, "rival")).isEqualTo(rivalsFiles);
            assertThat(service.liveDocuments).hasSize(found.size() + rivalsFiles.size());
            files.clear();
            files.putAll(found);
        }
        assertThat(failures).isGreaterThan(10);
        assertThat(races).isGreaterThan(10);
        assertThat(service.device().verify().problems()).isEmpty();
        writer.remove(
                writer.list().hits().stream().map(hit -> hit.document().id()).toList());
        assertThat(service.liveObjects).isEmpty();
    }

    /** Chooses a write, and edits the files to what it should leave. */
    private static Runnable change(
            DocumentCollection collection, String owner, Map<String, String> files, Random random) {
        int dice = random.nextInt(10);
        if (dice < 6 || files.isEmpty()) {
            List<Document> documents = new ArrayList<>();
            for (int left = 1 + random.nextInt(4); left > 0; left--) {
                String name = owner + random.nextInt(20);
                files.put(name, "v" + random.nextInt(3));
                documents.add(Document.named(name)
                        .source(name)
                        .text(owner + " " + files.get(name))
                        .build());
            }
            return () -> assertThat(collection.addAll(documents).failures()).isEmpty();
        } else if (dice < 8) {
            String name = List.copyOf(files.keySet()).get(random.nextInt(files.size()));
            files.remove(name);
            return () -> collection.remove(List.of(collection.find(name).id()));
        }
        return dice == 8 ? collection::purge : collection::reindex;
    }

    private static Map<String, String> contents(DocumentCollection collection, String owner) {
        Map<String, String> found = new TreeMap<>();
        for (String version : List.of("v0", "v1", "v2")) {
            for (Hit hit : collection.search(owner + " " + version, ALL).hits()) {
                assertThat(found.put(hit.document().name(), version))
                        .as("a second copy")
                        .isNull();
            }
        }
        return found;
    }
}
