package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.IndexRound;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** A service that drops, swaps or replays what it has. */
class DishonestServiceTest extends WithRig {
    @Test
    void droppedSwappedOrReplayedAnswersAreErrors() {
        DocumentCollection collection = rig.create(Rig.searchedOnTheService(Scheme.HXT));
        collection.addAll(List.of(file("a", "gas oil"), file("b", "gas ore")));
        collection.addAll(List.of(file("c", "gas oil"), file("d", "gas ore")));
        String route = "POST search/hxt";
        assertThat(Rig.find(collection, "ore")).hasSize(2);
        byte[] otherWord = rig.tap.to(route).get(0).answer();

        List<UnaryOperator<byte[]>> tricks = List.of(
                answer -> otherWord,
                answer -> new IndexRound(IndexRound.decode(answer).parts().subList(0, 1)).encode(),
                answer -> new IndexRound(List.of(
                                IndexRound.decode(answer).parts().get(1),
                                IndexRound.decode(answer).parts().get(0)))
                        .encode(),
                answer -> new byte[0]);
        for (UnaryOperator<byte[]> trick : tricks) {
            rig.tap.rewrite(route, trick);
            assertThatThrownBy(() -> collection.search("oil")).isInstanceOf(DamagedDataException.class);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "PEKS"})
    void oneDocumentCannotPassForAnother(Scheme scheme) {
        DocumentCollection collection = rig.create(scheme);
        String a = collection.add(file("a", "first"));
        String b = collection.add(file("b", "other"));
        for (String route : List.of("POST documents/read", "GET documents/ID/original")) {
            rig.tap.reset();
            collection.get(a, OutputStream.nullOutputStream());
            byte[] ofA = rig.tap.to(route).get(0).answer();
            rig.tap.rewrite(route, answer -> ofA);
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            assertThatThrownBy(() -> collection.get(b, out)).isInstanceOf(DamagedDataException.class);
            assertThat(out.size()).isZero();
        }
    }

    @Test
    void anOriginalCutAtAChunksEndIsAnError() {
        DocumentCollection collection = rig.create(Scheme.COMPACT);
        String id =
                collection.add(Document.named("a").original(new byte[100_000]).build());
        rig.tap.rewrite("GET documents/ID/original", answer -> Arrays.copyOf(answer, Format.HEADER_BYTES + 3 * 16_384));
        assertThatThrownBy(() -> Rig.original(collection, id)).isInstanceOf(DamagedDataException.class);
    }

    @Test
    void anotherCollectionsKeysOrManifestAreRefused() {
        DocumentCollection first = rig.create(Scheme.COMPACT);
        DocumentCollection second = rig.create(Scheme.COMPACT);
        first.add(file("a", "gas"));
        rig.tap.reset();
        rig.client().open(first.name()).search("gas");
        byte[] details = rig.tap.to("GET ").get(0).answer();
        byte[] manifest = rig.tap.to("GET manifest").get(0).answer();
        rig.tap.rewrite("GET ", answer -> details);
        assertThatThrownBy(() -> rig.client().open(second.name())).isInstanceOf(WrongKeyException.class);
        rig.tap.rewrite("GET manifest", answer -> manifest);
        assertThatThrownBy(() -> second.search("gas")).hasMessageContaining("signature");
        rig.tap.rewrite(
                "GET manifest",
                answer -> new String(manifest, UTF_8)
                        .replace("\"version\":1", "\"version\":9")
                        .getBytes(UTF_8));
        assertThatThrownBy(() -> first.search("gas")).hasMessageContaining("not the version");
    }

    @Test
    void aSenderTakesNoKeyButTheOwners() {
        DocumentCollection other = rig.create(Scheme.PEKS);
        rig.client().open(other.name());
        byte[] details = rig.tap.to("GET ").get(0).answer();
        Invitation invitation = rig.create(Scheme.PEKS).access().invite("");
        rig.tap.rewrite("GET ", answer -> details);
        assertThatThrownBy(() -> invitation.send(file("a", "gas"))).hasMessageContaining("signature");
        assertThat(rig.tap.to("POST documents")).isEmpty();
    }

    @Test
    void aRestoredServiceIsRefusedUntilTheUserAcceptsIt() throws IOException {
        Path backup = folder.resolve("backup");
        Veilsearch.Builder device = rig.builder(rig.address()).stateFolder(folder.resolve("state"));
        DocumentCollection collection = device.build().create(rig.newName(), Rig.defaults(Scheme.COMPACT));
        String id = collection.add(file("a", "gas"));
        rig.copyFilesTo(backup);
        collection.remove(List.of(id));
        rig.putFilesBack(backup);
        assertThatThrownBy(() -> collection.search("gas")).isInstanceOf(RollbackException.class);
        assertThatThrownBy(() -> device.build().open(collection.name()).add(file("b", "x")))
                .isInstanceOf(RollbackException.class);

        // Another device brings it to the same version number, and then past it, by another history.
        for (String text : List.of("gas", "oil", "ore")) {
            rig.client().open(collection.name()).add(file("also " + text, text));
            assertThatThrownBy(() -> collection.search("gas")).isInstanceOf(RollbackException.class);
        }

        assertThat(Rig.find(device.acceptRollback(true).build().open(collection.name()), "gas"))
                .hasSize(2);
        assertThat(Rig.find(collection, "gas")).hasSize(2);
    }
}
