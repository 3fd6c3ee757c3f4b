package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testing.Damage;
import org.veilsearch.testing.RawHttp;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.Tap;
import org.veilsearch.testing.WithRig;

/** Every stored value in turn is flipped, cut, swapped and rolled back, and every request that reaches a kernel is altered. */
class TamperingTest extends WithRig {
    private static final List<String> COLUMNS = List.of(
            "collection.sealed_keys",
            "collection.epoch",
            "collection.capsule_key",
            "collection.service_key",
            "manifest.sealed",
            "document.wrapped_key",
            "document.index_hash",
            "capsule.encoded",
            "reader_grant.scope",
            "reader_grant.for_owner",
            "grant_key.re_encryption_key",
            "grant_key.for_recipient",
            "tag_pack.documents");

    private final Keyring bob = Keyring.generate();
    private final JdbcTemplate catalog = rig.bean(JdbcTemplate.class);
    private int errors;

    @Test
    @Tag("long")
    void aChangedValueGivesATypedErrorOrTheRightAnswer() throws IOException {
        List<Stored> collections = Stream.of(Scheme.COMPACT, Scheme.HXT, Scheme.PEKS, Scheme.RANKED)
                .map(this::store)
                .toList();
        assertThat(collections.stream().flatMap(stored -> stored.cells.stream()).map(Cell::column))
                .containsAll(COLUMNS);
        List<byte[]> contents = rig.blobs().stream()
                .map(blob -> assertDoesNotThrow(() -> Files.readAllBytes(blob)))
                .toList();

        for (Stored stored : collections) {
            assertThat(refusals(stored.holders)).isZero();
            for (Cell cell : stored.cells) {
                Map<Cell, byte[]> column = values(List.of(cell.column));
                String update = "UPDATE " + cell.column.replace(".", " SET ") + " = ? WHERE rowid = ?";
                for (byte[] changed : changes(column.get(cell), column.values(), stored.earlier.get(cell))) {
                    catalog.update(update, changed, cell.row);
                    errors += refusals(stored.holders);
                }
                catalog.update(update, column.get(cell), cell.row);
            }
            for (Path blob : stored.blobs) {
                byte[] whole = Files.readAllBytes(blob);
                for (byte[] changed : changes(whole, contents, null)) {
                    Damage.replace(blob, changed);
                    errors += refusals(stored.holders);
                }
                Damage.replace(blob, whole);
            }
            assertThat(refusals(stored.holders)).isZero();
        }

        assertThat(errors).isGreaterThan(100);
        collections.forEach(stored -> stored.holders.get(0).get().drop());
        rig.reclaimEverything();
    }

    /** A service that crashed would answer nothing, and one that failed would answer 500. */
    @ParameterizedTest
    @EnumSource(
            value = Scheme.class,
            names = {"HXT", "PEKS", "RANKED", "RANKED_PAILLIER"})
    void noAlteredSearchBreaksTheService(Scheme scheme) {
        DocumentCollection collection = rig.create(Rig.searchedOnTheService(scheme));
        collection.addAll(files(3, "gas price"));
        collection.search("gas price");
        RawHttp raw = new RawHttp(rig.address(), Rig.ADMIN_TOKEN);
        Random random = new Random(1);
        List<Tap.Exchange> searches = rig.tap.exchanges.stream()
                .filter(each -> each.route().startsWith("POST search"))
                .toList();
        assertThat(searches).isNotEmpty();
        for (int trial = 0; trial < 60; trial++) {
            Tap.Exchange search = searches.get(random.nextInt(searches.size()));
            byte[] body = search.body().clone();
            int at = 6 + random.nextInt(Math.min(body.length - 10, trial % 2 == 0 ? 80 : Integer.MAX_VALUE));
            Arrays.fill(body, at, Math.min(body.length, at + 1 + random.nextInt(4)), (byte)
                    (trial % 3 == 0 ? random.nextInt() : -(trial % 3 - 1)));
            byte[] checked =
                    new Encoder().raw(Arrays.copyOf(body, body.length - 4)).finishWithChecksum();
            HttpResponse<byte[]> answer = raw.send("POST", search.head().split(" ", 2)[0], checked);
            assertThat(answer.statusCode())
                    .as("trial %d: %s", trial, new String(answer.body(), 0, Math.min(200, answer.body().length), UTF_8))
                    .isLessThan(500);
        }
        assertThat(Rig.find(collection, "gas")).hasSize(3);
        collection.drop();
        rig.reclaimEverything();
    }

    private Stored store(Scheme scheme) {
        Set<Cell> othersCells = values(COLUMNS).keySet();
        Set<Path> othersBlobs = rig.blobs();
        List<Supplier<DocumentCollection>> holders = new ArrayList<>();
        boolean shared = scheme == Scheme.COMPACT || scheme == Scheme.PEKS;
        Supplier<Veilsearch> device =
                () -> rig.builder(rig.address()).stateFolder(folder).build();
        DocumentCollection collection = device.get()
                .create(rig.newName(), Rig.hxtOnTheServiceElseDefaults(scheme).withShareable(shared));
        collection.add(file("f0", "gas w0"));
        holders.add(() -> device.get().open(collection.name()));
        if (shared) {
            Grant grant = collection
                    .access()
                    .share(
                            Identity.of(bob),
                            ShareOptions.defaults().withKeywords(scheme.isInbox() ? List.of("gas") : List.of()));
            holders.add(() -> Veilsearch.builder(grant)
                    .masterKey(bob)
                    .stateFolder(folder.resolve("bob"))
                    .build()
                    .open(collection.name()));
        }
        Map<Cell, byte[]> earlier = values(COLUMNS);
        collection.access().rotate();
        collection.add(file("f1", "gas w1"));
        Stored stored = new Stored(holders, values(COLUMNS).keySet(), rig.blobs(), earlier);
        stored.cells.removeAll(othersCells);
        stored.blobs.removeAll(othersBlobs);
        return stored;
    }

    /** Returns how many holders got an error, or were told that something was set aside. */
    private static int refusals(List<Supplier<DocumentCollection>> holders) {
        int refused = 0;
        for (Supplier<DocumentCollection> holder : holders) {
            try {
                DocumentCollection collection = holder.get();
                SearchResult result = collection.search("gas");
                if (result.setAside().isEmpty()) {
                    assertThat(Rig.names(result)).as(collection.name()).containsExactlyInAnyOrder("f0", "f1");
                }
                refused += result.setAside().isEmpty() ? 0 : 1;
                for (Hit hit : result.hits()) {
                    assertThat(Rig.original(collection, hit.document().id()))
                            .asString(UTF_8)
                            .isEqualTo("gas " + hit.document().name().replace('f', 'w'));
                }
            } catch (VeilsearchException e) {
                assertThat(e.getMessage()).doesNotContain("The service failed");
                refused++;
            }
        }
        return refused;
    }

    /** The swap is with the other value that is nearest in size. */
    private static List<byte[]> changes(byte[] whole, Collection<byte[]> others, byte[] earlier) {
        Optional<byte[]> swapped = others.stream()
                .filter(other -> !Arrays.equals(other, whole))
                .min(Comparator.comparingInt(other -> Math.abs(other.length - whole.length)));
        return Stream.of(
                        Damage.flipped(whole, whole.length / 2),
                        Arrays.copyOf(whole, whole.length - 1),
                        swapped.orElse(null),
                        earlier)
                .filter(changed -> changed != null && !Arrays.equals(changed, whole))
                .toList();
    }

    private Map<Cell, byte[]> values(List<String> columns) {
        Map<Cell, byte[]> values = new LinkedHashMap<>();
        for (String column : columns) {
            catalog.query(
                    "SELECT rowid, " + column + " FROM " + column.split("\\.", 2)[0] + " WHERE length(" + column
                            + ") > 0",
                    row -> {
                        values.put(new Cell(column, row.getLong(1)), row.getBytes(2));
                    });
        }
        return values;
    }

    private record Cell(String column, long row) {}

    /** One collection: who can open it, its owner first; what the service keeps of it; and its cells before a rotation. */
    private record Stored(
            List<Supplier<DocumentCollection>> holders, Set<Cell> cells, Set<Path> blobs, Map<Cell, byte[]> earlier) {}
}
