package org.veilsearch.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.util.FileSystemUtils;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.search.ModulusSize;
import org.veilsearch.service.internal.ServiceApplication;
import org.veilsearch.service.internal.collection.Maintenance;
import org.veilsearch.web.internal.WebServer;

/** A real service on a free port, behind a {@link Tap}, with a clock that tests move. */
public final class Rig implements AutoCloseable {
    public static final String ADMIN_TOKEN = "admin-token-of-the-tests";
    public static final SearchOptions ALL =
            SearchOptions.defaults().withLimit(0).withSnippets(false);

    private static final String HOME_PROPERTY = "veilsearch.home";

    public final Path folder;
    public final Path data;
    public final Keyring keyring = Keyring.generate();
    public final Tap tap;

    public final Map<String, String> settings = new HashMap<>(Map.of(
            "server.port",
            "0",
            "veilsearch.maintenance-interval",
            "1d",
            "veilsearch.limits.reserved-disk",
            "16MB",
            "veilsearch.limits.sender-rate",
            "1000"));
    private final String outerHome;
    private final AtomicInteger names = new AtomicInteger();
    private volatile Duration ahead = Duration.ZERO;
    private ConfigurableApplicationContext context;
    private final List<ConfigurableApplicationContext> replicas = new ArrayList<>();

    public Rig(Path folder) {
        this(folder, Map.of());
    }

    public Rig(Path folder, Map<String, String> more) {
        this.folder = folder;
        this.data = folder.resolve("data");
        // A client that names no state folder, as in the manual's samples, must not use that of whoever runs the tests.
        outerHome = System.setProperty(HOME_PROPERTY, folder.resolve("home").toString());
        settings.putAll(more);
        start();
        settings.put("server.port", String.valueOf(address().getPort()));
        tap = new Tap(address());
    }

    /** Starts another service on the same stores, to which the tap sends every second request. */
    public Rig withReplica() {
        Map<String, String> own = new HashMap<>(settings);
        own.put("server.port", "0");
        replicas.add(run(folder.resolve("replica"), own));
        tap.alsoTo(new WebServer(replicas.get(0)).address());
        return this;
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    public URI address() {
        return new WebServer(context).address();
    }

    /** A new device, whose requests pass the tap. */
    public Veilsearch client() {
        return builder(tap.address()).build();
    }

    /** A new device that has another token than the admin's, and calls the service directly. */
    public Veilsearch client(SecretBytes token) {
        return Veilsearch.builder(address(), token)
                .masterKey(keyring)
                .temporaryState()
                .build();
    }

    public Veilsearch.Builder builder(URI address) {
        return Veilsearch.builder(address, secret(ADMIN_TOKEN))
                .masterKey(keyring)
                .temporaryState();
    }

    public DocumentCollection create(Scheme scheme) {
        return create(defaults(scheme));
    }

    public DocumentCollection createShareable(Scheme scheme) {
        return create(defaults(scheme).withShareable(true));
    }

    public DocumentCollection create(CollectionOptions options) {
        String name = newName();
        if (options.scheme() != Scheme.PEKS) {
            return client().create(name, options);
        }
        try (Connection service = new Connection(address(), secret(ADMIN_TOKEN), ConnectionOptions.defaults())) {
            QuickInboxes.create(new CollectionApi(service, name, null), keyring.load(), name, options);
        }
        return client().open(name);
    }

    public DocumentCollection accept(Grant grant, Keyring recipient) {
        return Veilsearch.builder(Grant.decode(grant.encode()))
                .masterKey(recipient)
                .temporaryState()
                .build()
                .open(grant.collectionName());
    }

    public Instant now() {
        return Instant.now().plus(ahead);
    }

    public static DocumentUpload firstUpload(Tap.Exchange batch) {
        return DocumentUpload.decode(assertDoesNotThrow(() -> Frames.read(new ByteArrayInputStream(batch.body()))));
    }

    /** The routes themselves, for what the SDK would not do. */
    public CollectionApi api(DocumentCollection collection) {
        return new CollectionApi(
                new Connection(address(), secret(ADMIN_TOKEN), ConnectionOptions.defaults()), collection.name(), null);
    }

    /** The only one of the blobs that starts with these four letters. */
    public static Path ofKind(String kind, Set<Path> blobs) throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path blob : blobs) {
            if (Files.readString(blob, StandardCharsets.ISO_8859_1).startsWith(kind)) {
                found.add(blob);
            }
        }
        assertThat(found).hasSize(1);
        return found.get(0);
    }

    public static List<DocumentId> documentIds(CollectionApi api) {
        return api.log(0).stream().map(entry -> new DocumentId(entry.id())).toList();
    }

    public String newName() {
        return "c" + names.incrementAndGet();
    }

    /** A user's defaults, but for Paillier's modulus, which is small for speed. The demo's test covers its default. */
    public static CollectionOptions defaults(Scheme scheme) {
        CollectionOptions options = CollectionOptions.of(scheme);
        return scheme == Scheme.RANKED_PAILLIER ? options.withModulusSize(ModulusSize.PAPER_1024_WEAK) : options;
    }

    /** Only for tests of the service's search: by default, the client searches segments as small as a test's. */
    public static CollectionOptions searchedOnTheService(Scheme scheme) {
        return scheme.isInbox() ? defaults(scheme) : defaults(scheme).withLocalSegmentBytes(0);
    }

    /** Covers both places of a full-text search, for a test that runs on each scheme. */
    public static CollectionOptions hxtOnTheServiceElseDefaults(Scheme scheme) {
        return scheme == Scheme.HXT ? searchedOnTheService(scheme) : defaults(scheme);
    }

    public void maintainAfter(Duration time) {
        ahead = ahead.plus(time);
        Stream.concat(Stream.of(context), replicas.stream())
                .parallel()
                .map(each -> each.getBean(Maintenance.class))
                .forEach(maintenance -> {
                    maintenance.run();
                    maintenance.prepare();
                });
    }

    /** Long enough for every lease and grace period to end, one after another. */
    public void reclaimEverything() {
        for (int round = 0; round < 4; round++) {
            maintainAfter(Duration.ofHours(25));
        }
    }

    public void whileStopped(Action action) throws IOException {
        context.close();
        action.run();
        start();
    }

    /** Copies the service's files while it is stopped, as an operator might for a backup. */
    public void copyFilesTo(Path copy) throws IOException {
        whileStopped(() -> FileSystemUtils.copyRecursively(data, copy));
    }

    /** Takes the service back to a copy of its files, of which it knows nothing. */
    public void putFilesBack(Path copy) throws IOException {
        whileStopped(() -> {
            FileSystemUtils.deleteRecursively(data);
            FileSystemUtils.copyRecursively(copy, data);
        });
    }

    public Set<Path> blobs() {
        return Files.exists(data.resolve("blobs")) ? files(data.resolve("blobs")) : new TreeSet<>();
    }

    /** The blobs that the action adds. */
    public Set<Path> blobsOf(Runnable action) {
        Set<Path> before = blobs();
        action.run();
        Set<Path> added = blobs();
        added.removeAll(before);
        return added;
    }

    public static Set<Path> files(Path root) {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(Files::isRegularFile).collect(Collectors.toCollection(TreeSet::new));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<String> names(SearchResult result) {
        return result.hits().stream().map(hit -> hit.document().name()).toList();
    }

    public static List<String> find(DocumentCollection collection, String query) {
        return names(collection.search(query, ALL));
    }

    public static byte[] original(DocumentCollection collection, String idOrName) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        collection.get(collection.find(idOrName).id(), out);
        return out.toByteArray();
    }

    public static SecretBytes secret(String text) {
        return SecretBytes.copyOf(text.getBytes(UTF_8));
    }

    @Override
    public void close() {
        System.setProperty(HOME_PROPERTY, outerHome == null ? "target/home" : outerHome);
        tap.close();
        replicas.forEach(ConfigurableApplicationContext::close);
        context.close();
    }

    private void start() {
        context = run(data, settings);
    }

    private ConfigurableApplicationContext run(Path data, Map<String, String> settings) {
        Clock clock = new Clock() {
            @Override
            public Instant instant() {
                return now();
            }

            @Override
            public ZoneId getZone() {
                return ZoneOffset.UTC;
            }

            @Override
            public Clock withZone(ZoneId zone) {
                return this;
            }
        };
        return ServiceApplication.builder(data, secret(ADMIN_TOKEN), settings)
                .initializers(each -> ((GenericApplicationContext) each)
                        .registerBean("movedClock", Clock.class, () -> clock, bean -> bean.setPrimary(true)))
                .run();
    }

    public interface Action {
        void run() throws IOException;
    }
}
