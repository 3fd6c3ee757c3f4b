package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilsearch.testing.Rig.find;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.Tap;
import org.veilsearch.testing.WithRig;

/** Searches for common words, which a client with a cache comes to answer itself. */
class BroadSearchTest extends WithRig {
    private static final String SEARCH = "POST search/compact";
    private static final String DOWNLOAD = "GET segments/ID";
    private static final int DOCUMENTS = 320;
    private static final String FILLER =
            IntStream.range(0, 40).mapToObj(i -> "filler" + i).collect(Collectors.joining(" "));

    @Test
    void theListsAreFetchedOnlyOnceSearchesHaveMovedAsMuch() {
        DocumentCollection notes = create(cachingClient(), Scheme.COMPACT, 1);
        for (int search = 0; search < 2; search++) {
            assertFinds(notes, "by16 by2", i -> i % 16 == 0);
        }
        assertThat(rig.tap.to(SEARCH)).hasSize(4);
        assertThat(rig.tap.to(DOWNLOAD)).isEmpty();

        for (int search = 0; search < 3; search++) {
            assertFinds(notes, "by16 by2", i -> i % 16 == 0);
        }
        assertThat(rig.tap.to(SEARCH)).hasSize(4);
        assertThat(rig.tap.to(DOWNLOAD)).hasSize(1);
    }

    @Test
    void aBroadSearchSendsNothingWhateverItsFurtherTermsAre() {
        DocumentCollection notes = create(cachingClient(), Scheme.COMPACT, 1);
        assertFinds(notes, "by2", i -> i % 2 == 0);
        notes.remove(List.of(notes.find("n6").id()));
        rig.tap.reset();

        assertFinds(notes, "by2 by3", i -> i % 6 == 0 && i != 6);
        assertFinds(notes, "by3 -by2", i -> i % 3 == 0 && i % 2 != 0);
        assertFinds(notes, "by3", i -> i % 3 == 0 && i != 6);
        assertFinds(notes, "by16 -by64", i -> i % 16 == 0 && i % 64 != 0);
        assertFinds(notes, "by16 -absent", i -> i % 16 == 0);
        assertFinds(notes, "by16 OR by3 by2", i -> (i % 16 == 0 || i % 6 == 0) && i != 6);
        assertFinds(notes, "by1* by3", i -> i % 48 == 0);
        assertThat(rig.tap.exchanges).extracting(Tap.Exchange::route).containsOnly("GET manifest");

        assertFinds(notes, "by64 by3", i -> i % 192 == 0);
        assertThat(rig.tap.to(SEARCH)).hasSize(2);
    }

    @Test
    void theServiceAnswersForHxtForAThresholdOfZeroAndForAClientWithoutACache() {
        for (DocumentCollection notes : List.of(
                create(cachingClient(), Scheme.HXT, 1),
                create(cachingClient(), Scheme.COMPACT, 0),
                create(rig.client(), Scheme.COMPACT, 1))) {
            rig.tap.reset();
            assertFinds(notes, "by2", i -> i % 2 == 0);
            assertThat(rig.tap.to("POST search/" + notes.scheme())).hasSize(1);
            assertThat(rig.tap.to(DOWNLOAD)).isEmpty();
        }
    }

    @Test
    void damagedListsAreAnErrorFromTheServiceAndFetchedAgainFromTheCache() throws IOException {
        DocumentCollection notes = create(cachingClient(), Scheme.COMPACT, 1);
        rig.tap.rewrite(DOWNLOAD, lists -> {
            lists[lists.length / 2] ^= 1;
            return lists;
        });
        assertThatThrownBy(() -> find(notes, "by2"))
                .isInstanceOf(DamagedDataException.class)
                .hasMessageContaining("reindex");

        rig.tap.reset();
        assertFinds(notes, "by2", i -> i % 2 == 0);
        Path cached = Rig.ofKind("SLST", Rig.files(folder.resolve("cache")));
        Files.writeString(cached, "torn");
        assertFinds(notes, "by16 -by64", i -> i % 16 == 0 && i % 64 != 0);
        assertThat(rig.tap.to(DOWNLOAD)).hasSize(2);

        notes.remove(List.of(notes.find("n0").id()));
        assertThat(cached).exists();
        notes.purge();
        assertThat(cached).doesNotExist();
    }

    private Veilsearch cachingClient() {
        return rig.builder(rig.tap.address()).stateFolder(folder).build();
    }

    /** Note i has the word byN for each N that divides it. */
    private static DocumentCollection create(Veilsearch client, Scheme scheme, int threshold) {
        DocumentCollection notes =
                client.create(rig.newName(), CollectionOptions.of(scheme).withLocalSegmentBytes(threshold));
        notes.addAll(IntStream.range(0, DOCUMENTS)
                .mapToObj(i -> Document.ofText(
                        "n" + i,
                        IntStream.of(2, 3, 16, 64)
                                .filter(divisor -> i % divisor == 0)
                                .mapToObj(divisor -> "by" + divisor + " ")
                                .collect(Collectors.joining("", "", scheme == Scheme.HXT ? "" : FILLER))))
                .toList());
        return notes;
    }

    private static void assertFinds(DocumentCollection notes, String query, IntPredicate numbers) {
        assertThat(find(notes, query))
                .as(query)
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, DOCUMENTS)
                        .filter(numbers)
                        .mapToObj(i -> "n" + i)
                        .toList());
    }
}
