package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.segment.StagedAdds;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** Workers stage documents, and another client commits them. */
class StagedAddsTest extends WithRig {
    private static final AddOptions OPTIONS = AddOptions.defaults().withField("batch", "7");

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "HXT"})
    void everyOutcomeIsThatOfAnAdd(Scheme scheme) {
        DocumentCollection plain = rig.create(Rig.hxtOnTheServiceElseDefaults(scheme));
        DocumentCollection staged = rig.create(Rig.hxtOnTheServiceElseDefaults(scheme));
        List<Document> before = List.of(file("same", "gas"), file("changed", "gas"), file("renamed", "gas"));
        List<Document> first = List.of(
                file("same", "gas"),
                file("changed", "oil"),
                Document.named("moved").text("gas").source("/files/renamed").build(),
                file("new", "gas oil"),
                Document.ofText("n".repeat(5000), "gas"));
        List<Document> second = List.of(file("new", "gas oil"), Document.ofText("unsourced", "oil"));
        List<String> expected = new ArrayList<>();
        List<String> outcomes = new ArrayList<>();
        Stream.of(plain, staged).forEach(each -> each.addAll(before, OPTIONS));
        Stream.of(first, second).forEach(part -> plain.addAll(part, noting(expected)));

        List<StagedAdds.Ticket> tickets = Stream.of(first, second)
                .flatMap(part -> worker(staged).stage(part, OPTIONS).stream())
                .toList();
        assertThat(Rig.find(staged, "oil")).isEmpty();
        tickets.forEach(ticket -> StagedAdds.of(staged).commit(ticket, noting(outcomes)));

        assertThat(outcomes)
                .isEqualTo(expected)
                .containsExactly("UNCHANGED", "REPLACED", "UPDATED", "ADDED", "FAILED", "UNCHANGED", "ADDED");
        rig.reclaimEverything();
        for (String query : List.of("gas", "oil", "batch:7")) {
            assertThat(Rig.find(staged, query)).containsExactlyInAnyOrderElementsOf(Rig.find(plain, query));
        }
        assertThat(staged.versions()).hasSize(1);
        assertThat(staged.verify().problems()).isEmpty();
    }

    @Test
    void aSecondAttemptIsReclaimedAndNoTicketCountsTwice() {
        DocumentCollection collection = rig.create(Scheme.COMPACT);
        List<Document> documents = List.of(Document.ofText("a", "gas"), file("b", "gas"));
        StagedAdds driver = StagedAdds.of(collection);
        StagedAdds.Ticket ticket = worker(collection).stage(documents, OPTIONS).get(0);
        List<StagedAdds.Ticket> lost = new ArrayList<>();
        Set<Path> ofLost = rig.blobsOf(() -> lost.addAll(worker(collection).stage(documents, OPTIONS)));

        StagedAdds.Ticket mixed = new StagedAdds.Ticket(lost.get(0).lease(), ticket.object(), ticket.length());
        assertThatThrownBy(() -> driver.commit(mixed, OPTIONS)).isInstanceOf(DamagedDataException.class);
        driver.commit(ticket, OPTIONS);
        assertThatThrownBy(() -> driver.commit(ticket, OPTIONS)).hasMessageContaining("committed already");

        rig.reclaimEverything();
        assertThat(rig.blobs()).doesNotContainAnyElementsOf(ofLost);
        assertThatThrownBy(() -> driver.commit(lost.get(0), OPTIONS)).hasMessageContaining("veilsearch.lease");
        assertThat(Rig.find(collection, "gas")).containsExactlyInAnyOrder("a", "b");
        assertThat(collection.verify().problems()).isEmpty();
    }

    private static StagedAdds worker(DocumentCollection collection) {
        return StagedAdds.of(rig.client().open(collection.name()));
    }

    private static AddOptions noting(List<String> statuses) {
        return OPTIONS.withListener(outcome -> statuses.add(outcome.status().name()));
    }
}
