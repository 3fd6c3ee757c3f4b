package org.veilsearch.sdk.internal.segment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.IndexListener;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.pages.PagedInput;
import org.veilsearch.sdk.internal.pages.SealedFile;
import org.veilsearch.sdk.internal.state.LocalState;

/** The client's disk cache: downloads, its bound, and what a client holds open. */
class CacheTest {
    private static final SearchOptions PLAIN = SearchOptions.defaults().withSnippets(false);
    private static final IndexListener DEAF = (collection, step, done, total) -> {};

    private final MemoryService service = filled();

    @TempDir
    Path folder;

    @Test
    void aDownloadShowsItsProgressAndGoesOnWhereItStopped() {
        List<Long> progress = new ArrayList<>();
        LocalState state = MemoryService.state(folder, Long.MAX_VALUE, (collection, step, done, total) -> {
            assertThat(total).isEqualTo(storedBytes(service));
            progress.add(done);
        });
        service.breaksAfter = 10_000;
        service.requests.clear();
        assertThat(service.device(state).search("gas", PLAIN).total()).isEqualTo(300);
        assertThat(service.requests).containsSubsequence("get from 0", "get from 10000", "get from 20000");
        assertThat(progress).isSorted().hasSizeGreaterThan(4).endsWith(storedBytes(service));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLaterProcessResumesADownloadUnlessWhatIsLeftOfItIsDamaged(boolean damaged) throws IOException {
        service.breaksAfter = 10_000;
        service.before = route -> {
            if (route.equals("get from 20000")) {
                throw MemoryService.unreachable();
            }
        };
        assertThatThrownBy(() -> device(Long.MAX_VALUE).search("gas", PLAIN)).isInstanceOf(ServiceException.class);
        if (damaged) {
            Files.write(cachedFiles().get(0), new byte[20_000]);
        }
        service.breaksAfter = Integer.MAX_VALUE;
        service.before = route -> {};
        service.requests.clear();
        assertThat(device(Long.MAX_VALUE).search("gas", PLAIN).total()).isEqualTo(300);
        assertThat(service.requests).startsWith("manifest", "get from 20000").hasSize(damaged ? 4 : 3);
    }

    @Test
    void anObjectThatIsNotTheSignedOneIsNeverKept() throws IOException {
        service.objects.values().forEach(bytes -> bytes[bytes.length / 2] ^= 1);
        assertThatThrownBy(() -> device(Long.MAX_VALUE).search("gas", PLAIN))
                .isInstanceOf(DamagedDataException.class)
                .hasMessageContaining("not the one that was stored");
        assertThat(cachedFiles()).isEmpty();
    }

    /** A recipient knows a segment's key, and so could do this together with the service. */
    @Test
    void aSegmentThatIsSealedAgainUnderItsOwnKeyIsRefused() throws IOException {
        Access owner = service.access(MemoryService.state(null, Long.MAX_VALUE, DEAF));
        Segment segment = Manifest.open(service.manifest(""), owner).segments().get(0);
        String id = segment.object(1).id().hex();
        try (View view = new View(owner, List.of(segment))) {
            PagedInput content = view.files().stored(segment, 1).content();
            Path forged =
                    SegmentFiles.seal(owner, segment.key(), id, out -> out.write(content.bytesAt(0, content.length())));
            assertThat(service.objects.put(id, Files.readAllBytes(forged))).hasSize((int) Files.size(forged));
        }
        assertThatThrownBy(() -> device(Long.MAX_VALUE).search("gas", PLAIN))
                .isInstanceOf(DamagedDataException.class)
                .hasMessageContaining("not the one that was stored");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDamagedPageInTheCacheIsFetchedAgain(boolean byAnAdd) throws IOException {
        device(Long.MAX_VALUE).search("gas", PLAIN);
        for (Path file : cachedFiles()) {
            byte[] bytes = Files.readAllBytes(file);
            // The first page has the table's dates, and the second some of its lookups.
            bytes[100] ^= 1;
            bytes[8300] ^= 1;
            Files.write(file, bytes);
        }
        if (byAnAdd) {
            device(Long.MAX_VALUE).add(Document.ofText("more", "oil"));
        }
        assertThat(device(Long.MAX_VALUE).search("gas", PLAIN).total()).isEqualTo(300);
    }

    @Test
    void theBoundHoldsAcrossCollectionsAndTheLeastRecentlyUsedGoes() throws IOException {
        long limit = storedBytes(service) * 5 / 2;
        LocalState state = MemoryService.state(folder, limit, DEAF);
        List<MemoryService> services = List.of(service, filled(), filled(), filled());
        for (MemoryService each : services) {
            assertThat(each.device(state).search("gas", PLAIN).total()).isEqualTo(300);
            assertThat(cachedFiles().stream()
                            .mapToLong(file -> file.toFile().length())
                            .sum())
                    .isLessThanOrEqualTo(limit);
        }
        assertThat(cachedFiles().stream().map(file -> file.getFileName().toString()))
                .containsAll(services.get(3).liveObjects)
                .containsAll(services.get(2).liveObjects)
                .doesNotContainAnyElementsOf(service.liveObjects);
        assertThat(service.device(state).search("gas", PLAIN).total()).isEqualTo(300);
    }

    @Test
    void aCacheThatIsTooSmallIsAnErrorBeforeAnyDownload() {
        service.requests.clear();
        assertThatThrownBy(() -> device(storedBytes(service) - 1).search("gas"))
                .hasMessageContainingAll("needs at least " + storedBytes(service), "VEILSEARCH_CACHE_SIZE");
        assertThat(service.requests).containsOnly("manifest");
    }

    @Test
    void aCacheThatCannotBeWrittenGivesWayToATemporaryOne() throws IOException {
        Files.writeString(folder.resolve("cache"), "in the way");
        assertThat(device(Long.MAX_VALUE).search("gas", PLAIN).total()).isEqualTo(300);
    }

    @Test
    void closingReleasesPagesAndATemporaryCache() {
        LocalState state = MemoryService.state(null, Long.MAX_VALUE, DEAF);
        service.device(state).search("gas", PLAIN);
        Path temporary = state.of("any").cache().file("").getParent();
        assertThat(temporary).isNotEmptyDirectory();
        assertThat(state.memory().pages().asMap()).isNotEmpty();
        state.close();
        assertThat(temporary).doesNotExist();
        assertThat(state.memory().pages().asMap()).isEmpty();
    }

    @Test
    void evictingACollectionClosesItsFilesAndReleasesTheirPages() {
        LocalState state = MemoryService.state(folder, Long.MAX_VALUE, DEAF);
        DocumentCollection collection = service.device(state);
        collection.search("gas", PLAIN);
        List<SealedFile> open = service.liveObjects.stream()
                .map(id -> cachedFiles().stream()
                        .filter(file -> file.endsWith(id))
                        .findFirst()
                        .orElseThrow())
                .map(file -> state.memory().find(file, SealedFile.class).orElseThrow())
                .toList();
        for (int round = 0; round < 200; round++) {
            IntStream.range(0, 40).forEach(other -> state.memory().keep(other, 64 << 10, Object::new));
        }
        assertThat(open).hasSize(2).noneMatch(SealedFile::tryHold);
        assertThat(state.memory().pages().asMap()).isEmpty();
        assertThat(collection.search("gas", PLAIN).total()).isEqualTo(300);
    }

    @Test
    void aFileThatAnotherProcessHasDeletedIsClosedOnceItsSegmentIsGone() {
        LocalState state = MemoryService.state(folder, Long.MAX_VALUE, DEAF);
        DocumentCollection collection = service.device(state);
        collection.search("gas", PLAIN);
        SealedFile open =
                state.memory().find(cachedFiles().get(0), SealedFile.class).orElseThrow();
        device(Long.MAX_VALUE).reindex();
        assertThat(collection.search("gas", PLAIN).total()).isEqualTo(300);
        assertThat(open.tryHold()).isFalse();
    }

    private DocumentCollection device(long cacheBytes) {
        return service.device(MemoryService.state(folder, cacheBytes, DEAF));
    }

    private List<Path> cachedFiles() {
        return Stream.of(folder.resolve("cache").toFile().listFiles(File::isDirectory))
                .flatMap(collection -> Stream.of(collection.listFiles()))
                .map(File::toPath)
                .toList();
    }

    private static long storedBytes(MemoryService service) {
        return service.objects.values().stream()
                .mapToLong(bytes -> bytes.length)
                .sum();
    }

    private static MemoryService filled() {
        MemoryService service = new MemoryService(Scheme.COMPACT);
        service.device()
                .addAll(IntStream.range(0, 300)
                        .mapToObj(i -> Document.ofText("f" + i, "gas w" + i))
                        .toList());
        return service;
    }
}
