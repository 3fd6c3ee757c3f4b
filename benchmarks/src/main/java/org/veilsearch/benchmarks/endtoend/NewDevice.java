package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;
import org.veilsearch.protocol.internal.Ids;

/** What a device that has only the keyring fetches for its first search of the collection {@code mail}. */
record NewDevice(Deployment deployment, String heap, String query) {
    private static final int BUFFER_BYTES = 1 << 18;

    /** The seconds of the search, as a whole command. */
    double firstHit() throws IOException {
        FileSystemUtils.deleteRecursively(deployment.folder().resolve("cache"));
        FileSystemUtils.deleteRecursively(deployment.folder().resolve("marks"));
        double seconds = deployment.command(heap, "search", "mail", query, "--json");
        if (!deployment.lastOutput().contains("\"id\"")) {
            throw new IllegalStateException("A new device found nothing: " + deployment.lastOutput());
        }
        return seconds;
    }

    /** Copies the objects that {@link #firstHit} cached into files, by one plain GET after another. */
    Download bareDownload() throws IOException {
        List<String> ids = files(deployment.folder().resolve("cache")).stream()
                .map(file -> file.getFileName().toString())
                .filter(Ids::isId)
                .toList();
        Path target = Files.createDirectory(deployment.folder().resolve("download"));
        byte[] buffer = new byte[BUFFER_BYTES];
        long start = System.nanoTime();
        for (String id : ids) {
            try (InputStream in = deployment.get("/v1/collections/mail/segments/" + id);
                    OutputStream out = Files.newOutputStream(target.resolve(id))) {
                for (int count; (count = in.read(buffer)) >= 0; ) {
                    out.write(buffer, 0, count);
                }
            }
        }
        Download download = new Download((System.nanoTime() - start) / 1e9, ids.size(), bytes(target));
        FileSystemUtils.deleteRecursively(target);
        return download;
    }

    /** A search fetches every object of the live segments, so the download is the whole index at the service. */
    void printSizes(Download download, int mails) throws IOException {
        Figures.print(
                "index at the service",
                "%,d bytes a mail, in %d objects",
                download.bytes() / mails,
                download.objects());
        printSize("  in the client's cache", deployment.folder().resolve("cache"), mails);
        for (LuceneIndex.Compression compression : LuceneIndex.Compression.values()) {
            Path folder = SearchComparison.luceneFolder(deployment.folder(), compression);
            if (Files.exists(folder)) {
                printSize("  " + compression.label, folder, mails);
                Figures.print("    ours against it", "%.2f times", (double) download.bytes() / bytes(folder));
            }
        }
    }

    private static void printSize(String what, Path folder, int mails) throws IOException {
        Figures.print(what, "%,d bytes a mail", bytes(folder) / mails);
    }

    private static long bytes(Path folder) throws IOException {
        return files(folder).stream().mapToLong(file -> file.toFile().length()).sum();
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    record Download(double seconds, int objects, long bytes) {}
}
