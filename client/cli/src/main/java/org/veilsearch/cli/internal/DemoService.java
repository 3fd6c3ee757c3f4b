package org.veilsearch.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.gateway.internal.RequestTrace;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.service.VeilsearchService;

/** The demo's service, in a temporary folder, and a look at it from the operator's side. */
final class DemoService implements AutoCloseable {
    private static final int CHUNK_BYTES = 1 << 20;

    private final Path folder = Files.createTempDirectory("veilsearch-demo");
    private final Path data = folder.resolve("data");
    private final Thread cleanUpOnSignal = new Thread(this::cleanUp);
    private volatile @Nullable VeilsearchService service;
    private volatile @Nullable Veilsearch client;

    DemoService() throws IOException {
        Runtime.getRuntime().addShutdownHook(cleanUpOnSignal);
    }

    Path folder() {
        return folder;
    }

    Path unpackMailbox() throws IOException {
        Path file = folder.resolve("fictional.mbox");
        try (InputStream in = requireNonNull(DemoService.class.getResourceAsStream("fictional.mbox"))) {
            Files.copy(in, file);
        }
        return file;
    }

    Veilsearch start() {
        SecretBytes token = OwnService.secret(Ids.newToken());
        VeilsearchService started = VeilsearchService.start(
                data,
                token,
                Map.of(
                        "server.address", "127.0.0.1",
                        "server.port", "0",
                        "veilsearch.data", data.toString(),
                        "logging.level.org.veilsearch", "warn",
                        "server.tomcat.accesslog.enabled", "true",
                        "server.tomcat.accesslog.directory", folder.toString(),
                        "server.tomcat.accesslog.prefix", "access",
                        "server.tomcat.accesslog.rotate", "false",
                        "server.tomcat.accesslog.buffered", "false",
                        "server.tomcat.accesslog.pattern", "%m %U %{Content-Length}i %B"));
        service = started;
        Veilsearch built = Veilsearch.builder(started.address(), token)
                .masterKey(Keyring.generate())
                .stateFolder(folder.resolve("client"))
                .connection(ConnectionOptions.defaults().withListener(RequestTrace::record))
                .build();
        client = built;
        return built;
    }

    /** The service's access log, summed by route. */
    List<String> requests() throws IOException {
        Map<String, long[]> routes = new LinkedHashMap<>();
        for (String line : Files.readAllLines(folder.resolve("access.log"))) {
            String[] fields = line.split(" ", -1);
            long[] sums = routes.computeIfAbsent(
                    "%-4s %s".formatted(fields[0], fields[1].replaceAll("[0-9a-f]{32}", "{random id}")),
                    route -> new long[3]);
            sums[0]++;
            sums[1] += fields[2].equals("-") ? 0 : Long.parseLong(fields[2]);
            sums[2] += Long.parseLong(fields[3]);
        }
        List<String> lines =
                new ArrayList<>(List.of("%-52s %6s %14s %12s".formatted("Route", "calls", "bytes in", "bytes out")));
        routes.forEach((route, sums) ->
                lines.add(String.format(Locale.ROOT, "%-52s %6d %,14d %,12d", route, sums[0], sums[1], sums[2])));
        return lines;
    }

    /** The size of the service's blobs, and bytes from the middle of the largest. */
    List<String> holdings() throws IOException {
        Collection<File> blobs = FileUtils.listFiles(data.resolve("blobs").toFile(), null, true);
        byte[] sample = new byte[24];
        try (RandomAccessFile largest =
                new RandomAccessFile(Collections.max(blobs, Comparator.comparingLong(File::length)), "r")) {
            largest.seek(largest.length() / 2);
            largest.readFully(sample);
        }
        String bytes = Terminal.count(blobs.stream().mapToLong(File::length).sum(), "byte");
        return List.of(
                "A catalog, and " + bytes + " in " + Terminal.count(blobs.size(), "blob") + " with random names.",
                "The largest reads like this: " + HexFormat.of().formatHex(sample));
    }

    /** Those of the texts that none of the service's files contains. */
    List<String> absentNow(List<String> texts) throws IOException {
        List<String> absent = new ArrayList<>(texts);
        for (File file : FileUtils.listFiles(data.toFile(), null, true)) {
            try (InputStream in = Files.newInputStream(file.toPath())) {
                String carried = "";
                for (byte[] chunk = in.readNBytes(CHUNK_BYTES); chunk.length > 0; chunk = in.readNBytes(CHUNK_BYTES)) {
                    String window = carried + new String(chunk, StandardCharsets.ISO_8859_1);
                    absent.removeIf(
                            text -> window.contains(new String(text.getBytes(UTF_8), StandardCharsets.ISO_8859_1)));
                    carried = window.substring(Math.max(0, window.length() - 256));
                }
            } catch (NoSuchFileException e) {
                // The service has reclaimed it.
            }
        }
        return absent;
    }

    @Override
    public void close() {
        cleanUp();
        Runtime.getRuntime().removeShutdownHook(cleanUpOnSignal);
    }

    private synchronized void cleanUp() {
        if (client != null) {
            client.close();
        }
        if (service != null) {
            service.close();
        }
        try {
            FileSystemUtils.deleteRecursively(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
