package org.veilsearch.sdk.internal.segment;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.lucene.util.IOSupplier;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentReply;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.IndexListener;
import org.veilsearch.sdk.Provider;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.Kinds;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.http.Body;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Epochs;
import org.veilsearch.sdk.internal.state.LocalState;

/** One full-text collection's service, in memory. It reclaims at once, and a test can act before and after each request. */
final class MemoryService extends CollectionApi {
    final Map<String, byte[]> objects = new ConcurrentHashMap<>();
    final Set<String> liveObjects = ConcurrentHashMap.newKeySet();
    final Set<String> liveDocuments = ConcurrentHashMap.newKeySet();
    final Set<String> versions = ConcurrentHashMap.newKeySet();
    final List<String> requests = new CopyOnWriteArrayList<>();
    volatile Consumer<String> before = route -> {};
    volatile Consumer<String> after = route -> {};

    /** Each download of an object breaks after so many bytes. */
    volatile int breaksAfter = Integer.MAX_VALUE;

    private volatile Instant now = Instant.parse("2026-01-01T00:00:00Z");
    private final List<Map.Entry<Instant, Runnable>> timers = new CopyOnWriteArrayList<>();

    private final Map<String, Map.Entry<DocumentUpload, byte[]>> documents = new ConcurrentHashMap<>();
    private final Map<String, String> revisions = new ConcurrentHashMap<>();
    private final CollectionKeys keys;
    private final Epoch epoch;
    private Messages.ManifestState manifest = new Messages.ManifestState(0, new byte[0], "");

    MemoryService(Scheme scheme) {
        this(CollectionOptions.of(scheme));
    }

    MemoryService(CollectionOptions options) {
        super(null, "notes", null);
        Scheme scheme = options.scheme();
        keys = CollectionKeys.generate(
                "notes", scheme, Kinds.of(scheme).newKeys(options).schemeKey());
        epoch = keys.firstEpoch(false, false);
    }

    static LocalState state(Path folder, long cacheBytes, IndexListener listener) {
        return new LocalState(new Provider.Settings(
                null,
                null,
                null,
                SecretBytes.copyOf(new byte[32]),
                null,
                folder,
                1 << 22,
                cacheBytes,
                listener,
                false));
    }

    DocumentCollection device() {
        return device(state(null, Long.MAX_VALUE, (collection, step, done, total) -> {}));
    }

    OwnerAccess access(LocalState state) {
        return new OwnerAccess(
                Kinds.of(keys.profile().scheme()),
                this,
                keys,
                new Epochs(epoch, () -> epoch),
                state.of(keys.profile().id().hex()));
    }

    DocumentCollection device(LocalState state) {
        OwnerAccess access = access(state);
        return ((SegmentKind) access.kind()).open(access, new Timing() {
            @Override
            public Instant now() {
                return now;
            }

            @Override
            public void after(Duration wait, Runnable task) {
                timers.add(Map.entry(now.plus(wait), task));
            }
        });
    }

    /** Moves the devices' clock, and runs the timers that fall due. */
    void pass(Duration time) {
        now = now.plus(time);
        for (Map.Entry<Instant, Runnable> timer : List.copyOf(timers)) {
            if (!timer.getKey().isAfter(now) && timers.remove(timer)) {
                timer.getValue().run();
            }
        }
    }

    static ServiceException unreachable() {
        return new ServiceException(ServiceException.UNREACHABLE, "The service does not answer; try again", null);
    }

    @Override
    public Messages.ManifestState manifest(String knownCommit) {
        return request("manifest", () -> manifest);
    }

    @Override
    public void commit(Messages.Commit commit) {
        request("commit", () -> {
            if (commit.expectedVersion() != manifest.version()) {
                throw new ServiceException(ErrorCode.VERSION_CONFLICT.wireName(), "Another came first", null);
            }
            assertThat(objects.keySet()).containsAll(commit.added().segmentObjects());
            assertThat(documents.keySet()).containsAll(commit.added().documents());
            liveObjects.addAll(commit.added().segmentObjects());
            liveDocuments.addAll(commit.added().documents());
            commit.released()
                    .segmentObjects()
                    .forEach(id -> assertThat(liveObjects.remove(id)).isTrue());
            commit.released()
                    .documents()
                    .forEach(id -> assertThat(liveDocuments.remove(id)).isTrue());
            commit.released().segmentObjects().forEach(objects::remove);
            commit.succession().revisions().forEach((document, revision) -> {
                assertThat(liveDocuments.remove(revision)).isTrue();
                Optional.ofNullable(revisions.put(document, revision)).ifPresent(documents::remove);
            });
            versions.addAll(commit.succession().kept());
            commit.released().documents().stream()
                    .filter(id -> !versions.contains(id))
                    .forEach(this::reclaim);
            manifest = new Messages.ManifestState(manifest.version() + 1, commit.manifest(), commit.id());
            return true;
        });
    }

    @Override
    public void putSegmentObject(ObjectId id, LeaseId lease, Body object) {
        request("put", () -> objects.put(id.hex(), bytes(object)));
    }

    @Override
    public InputStream openSegmentObject(ObjectId id, long from) {
        byte[] bytes = request("get from " + from, () -> object(id));
        int length = Math.min(breaksAfter, Math.max(0, bytes.length - (int) from));
        return new SequenceInputStream(new ByteArrayInputStream(bytes, (int) from, length), new InputStream() {
            @Override
            public int read() {
                return read(new byte[1], 0, 1);
            }

            @Override
            public int read(byte[] target, int offset, int count) {
                if (from + length < bytes.length) {
                    throw unreachable();
                }
                return -1;
            }
        });
    }

    @Override
    public MessageDigest hashSegmentObject(ObjectId id) {
        MessageDigest digest = Primitives.sha256();
        digest.update(request("hash", () -> object(id)));
        return digest;
    }

    @Override
    public void addDocuments(int count, int epoch, LeaseId lease, Body batch) {
        request("upload", () -> {
            InputStream in = new ByteArrayInputStream(bytes(batch));
            for (int i = 0; i < count; i++) {
                DocumentUpload upload = DocumentUpload.decode(Frames.read(in));
                documents.put(upload.id(), Map.entry(upload, in.readNBytes((int) upload.originalLength())));
            }
            return true;
        });
    }

    @Override
    public List<DocumentReply> readDocuments(List<DocumentId> ids, boolean withText, long budgetBytes) {
        return request(
                "read",
                () -> ids.stream()
                        .map(id -> Optional.ofNullable(documents.get(id.hex()))
                                .map(Map.Entry::getKey)
                                .map(each -> new DocumentReply(
                                        DocumentReply.State.INTACT,
                                        0,
                                        "",
                                        new byte[0],
                                        each.wrappedKey(),
                                        each.record(),
                                        each.text()))
                                .orElse(DocumentReply.without(DocumentReply.State.MISSING)))
                        .toList());
    }

    @Override
    public List<Messages.ListedDocument> liveDocuments() {
        return request("list", () -> entries(liveDocuments));
    }

    @Override
    public List<Messages.ListedDocument> earlierVersions() {
        return request("versions", () -> entries(versions));
    }

    @Override
    public void removeVersions(Collection<DocumentId> ids) {
        ids.stream().map(DocumentId::hex).filter(versions::remove).forEach(this::reclaim);
    }

    private List<Messages.ListedDocument> entries(Set<String> ids) {
        return ids.stream()
                .map(id -> new Messages.ListedDocument(1, id, revisions.getOrDefault(id, ""), 1, 0))
                .toList();
    }

    private void reclaim(String id) {
        documents.remove(id);
        Optional.ofNullable(revisions.remove(id)).ifPresent(documents::remove);
    }

    @Override
    public InputStream openOriginal(DocumentId id) {
        return request(
                "original",
                () -> new ByteArrayInputStream(documents.get(id.hex()).getValue()));
    }

    private byte[] object(ObjectId id) {
        return Optional.ofNullable(objects.get(id.hex()))
                .orElseThrow(() -> new ServiceException(ErrorCode.UNKNOWN_OBJECT.wireName(), "It is gone", null));
    }

    private <T> T request(String route, IOSupplier<T> work) {
        requests.add(route);
        before.accept(route);
        T answer;
        synchronized (this) {
            try {
                answer = work.get();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        after.accept(route);
        return answer;
    }

    private static byte[] bytes(Body body) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        body.content().writeTo(out);
        assertThat((long) out.size()).isEqualTo(body.length());
        return out.toByteArray();
    }
}
