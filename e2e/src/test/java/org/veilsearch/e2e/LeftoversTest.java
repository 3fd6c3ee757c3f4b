package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.testing.WithRig;

/** What stays behind in an application's log, and in the service's files. */
class LeftoversTest extends WithRig {
    @Test
    void resultsPrintTheirIdsAndNoPlaintext() {
        DocumentCollection collection = rig.create(Scheme.COMPACT);
        List<AddOutcome> outcomes = new ArrayList<>();
        collection.addAll(
                List.of(file("merger.txt", "the merger")), AddOptions.defaults().withListener(outcomes::add));
        String id = outcomes.get(0).id().orElseThrow();
        SearchResult result = collection.search("merger");
        assertThat(result.hits().get(0).snippet().orElseThrow().text()).isEqualTo("the merger");
        assertThat(List.of(outcomes, result, collection.read(id), collection.find(id)))
                .allSatisfy(each -> assertThat(each.toString()).contains(id).doesNotContain("merger"));
    }

    @Test
    void aReclaimedDocumentsKeyLeavesTheFilesOfSqlite() throws IOException {
        assumeTrue(Files.exists(rig.data.resolve("catalog.db")));
        DocumentCollection collection = rig.create(Scheme.COMPACT);
        List<String> ids = List.of(collection.add(file("a", "gas")));
        byte[] key = rig.api(collection)
                .readDocuments(List.of(new DocumentId(ids.get(0))), false, 1)
                .get(0)
                .wrappedKey();
        assertThat(catalogFilesWith(key)).isNotEmpty();

        collection.remove(ids);
        rig.reclaimEverything();
        assertThat(catalogFilesWith(key)).isEmpty();
    }

    private static List<Path> catalogFilesWith(byte[] bytes) throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path file : List.of(rig.data.resolve("catalog.db"), rig.data.resolve("catalog.db-wal"))) {
            if (Files.exists(file) && Files.readString(file, ISO_8859_1).contains(new String(bytes, ISO_8859_1))) {
                found.add(file);
            }
        }
        return found;
    }
}
