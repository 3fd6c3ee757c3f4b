package org.veilsearch.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.service.internal.blob.BlobStore;
import org.veilsearch.testing.Damage;
import org.veilsearch.testing.RawHttp;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.Storage;
import org.veilsearch.testing.Tap;
import org.veilsearch.testing.WithRig;

/** What both forms of storage must do alike. The shared form runs as two replicas, with a cache too small for it. */
@ParameterizedClass
@EnumSource(Storage.class)
class StorageContractTest {
    private static final int CACHE_BYTES = 300_000;
    private static Rig rig;

    @Parameter
    Storage storage;

    @BeforeParameterizedClassInvocation
    static void start(Storage storage, @TempDir Path folder) {
        rig = null;
        Map<String, String> settings = storage.settings();
        settings.put("veilsearch.s3.cache-size", CACHE_BYTES + "B");
        rig = storage == Storage.SHARED ? new Rig(folder, settings).withReplica() : new Rig(folder, settings);
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        if (rig != null) {
            rig.close();
        }
    }

    /** The largest takes three parts on S3. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1000, 40 << 20})
    void aBlobComesBackWholeAndByRange(int size) throws IOException {
        BlobStore store = rig.bean(BlobStore.class);
        String id = Ids.random();
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        try (BlobStore.Upload upload = store.create(id)) {
            for (int done = 0; done < size; done += 1 << 16) {
                upload.write(bytes, done, Math.min(1 << 16, size - done));
            }
            upload.finish();
        }
        try (InputStream range = store.open(id, size / 3, size / 2)) {
            assertThat(Arrays.equals(
                            range.readNBytes(size / 2), Arrays.copyOfRange(bytes, size / 3, size / 3 + size / 2)))
                    .isTrue();
        }
        assertThat(Arrays.equals(Files.readAllBytes(store.localFile(id, size)), bytes))
                .isTrue();
        assertThatThrownBy(() -> store.open(id, size / 2, size + 1L)).isInstanceOf(EOFException.class);
        assertThatThrownBy(() -> store.open(id, size + 5L, 1)).isInstanceOf(EOFException.class);
        store.delete(id);
        store.delete(id);
        assertThatThrownBy(() -> store.open(id, 0, 1)).isInstanceOf(NoSuchFileException.class);
    }

    @Test
    void aSegmentsObjectIsServedFromAnyByte() {
        DocumentCollection cases = rig.create(Scheme.COMPACT);
        rig.tap.reset();
        cases.add(WithRig.file("a", "gas"));
        Tap.Exchange stored = rig.tap.to("PUT segments/ID").get(0);
        String path = stored.head().split("[ ?]", 2)[0];
        byte[] whole = stored.body();
        int size = whole.length;
        RawHttp raw = new RawHttp(rig.address(), Rig.ADMIN_TOKEN);
        Function<String, HttpResponse<byte[]>> get = range -> raw.send("GET", path, new byte[0], "Range", range);

        for (int from : List.of(0, 7, size - 1)) {
            HttpResponse<byte[]> rest = get.apply("bytes=" + from + "-");
            assertThat(rest.statusCode()).isEqualTo(206);
            assertThat(rest.headers().firstValue("Content-Range"))
                    .contains("bytes " + from + "-" + (size - 1) + "/" + size);
            assertThat(rest.body()).isEqualTo(Arrays.copyOfRange(whole, from, size));
        }
        assertThat(get.apply("bytes=2-4").body()).isEqualTo(Arrays.copyOfRange(whole, 2, 5));
        assertThat(get.apply("bytes=0-1,5-6").body()).isEqualTo(whole);
        assertThat(get.apply("bytes=x-").statusCode()).isEqualTo(400);
        HttpResponse<byte[]> pastTheEnd = get.apply("bytes=" + size + "-");
        assertThat(pastTheEnd.statusCode()).isEqualTo(416);
        assertThat(pastTheEnd.headers().firstValue("Content-Range")).contains("bytes */" + size);
        cases.drop();
    }

    @ParameterizedTest
    @EnumSource(
            value = Scheme.class,
            names = {"COMPACT", "PEKS"})
    void writersRotationAndMaintenanceRunAtOnceAndLeaveNothingBehind(Scheme scheme) {
        DocumentCollection owned = rig.createShareable(scheme);
        Keyring bob = Keyring.generate();
        Grant grant = owned.access()
                .share(
                        Identity.of(bob),
                        ShareOptions.defaults().withKeywords(scheme.isInbox() ? List.of("gas") : List.of()));
        Stream<Runnable> writers = IntStream.range(0, 4).mapToObj(writer -> () -> {
            DocumentCollection own = rig.client().open(owned.name());
            IntStream.range(0, 8).forEach(i -> own.add(WithRig.file(writer + "-" + i, "gas")));
            own.remove(List.of(own.find(writer + "-0").id()));
        });
        Runnable rotating = () -> IntStream.range(0, 2)
                .forEach(i -> rig.client().open(owned.name()).access().rotate());
        Runnable maintaining = () -> IntStream.range(0, 10).forEach(i -> rig.maintainAfter(Duration.ofSeconds(1)));
        Stream.concat(writers, Stream.of(rotating, rotating, maintaining))
                .map(task -> CompletableFuture.runAsync(task, each -> new Thread(each).start()))
                .toList()
                .forEach(CompletableFuture::join);
        rig.reclaimEverything();

        for (DocumentCollection holder : List.of(owned, rig.accept(grant, bob))) {
            assertThat(Rig.find(holder, "gas")).hasSize(28).doesNotHaveDuplicates();
            assertThat(holder.verify()).returns(28L, Report::documents).returns(List.of(), Report::problems);
        }
        assertThat(storage.blobCount(rig)).isPositive();
        owned.drop();
        rig.reclaimEverything();
        assertThat(storage.blobCount(rig)).isZero();
    }

    @Test
    void theCacheKeepsItsBoundAndADamagedCopyIsFetchedAgain() throws IOException {
        List<DocumentCollection> inboxes =
                Stream.generate(() -> rig.create(Scheme.PEKS)).limit(4).toList();
        inboxes.forEach(inbox -> inbox.addAll(WithRig.files(2, "gas")));
        for (int round = 0; round < 3; round++) {
            for (DocumentCollection inbox : inboxes) {
                assertThat(Rig.find(rig.builder(rig.address()).build().open(inbox.name()), "gas"))
                        .hasSize(2);
            }
            if (storage == Storage.SHARED) {
                Set<Path> copies = Rig.files(rig.data.resolve("blob-cache"));
                assertThat(copies.stream()
                                .mapToLong(copy -> copy.toFile().length())
                                .sum())
                        .isBetween(1L, (long) CACHE_BYTES);
                for (Path copy : copies) {
                    Damage.replace(copy, Damage.flipped(Files.readAllBytes(copy), 500));
                }
                inboxes = new ArrayList<>(inboxes);
                Collections.reverse(inboxes);
            }
        }
        inboxes.forEach(DocumentCollection::drop);
    }
}
