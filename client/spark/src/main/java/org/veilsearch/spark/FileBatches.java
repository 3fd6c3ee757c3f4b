package org.veilsearch.spark;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.veilsearch.ingest.Ingest;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.internal.http.Json;

/** Cuts a listing into runs of files with about equal bytes, and reads one run on an executor. */
final class FileBatches implements PartitionReader<byte[]> {
    /** About one full segment of mail. Smaller batches leave the driver more to merge. */
    private static final long BYTES_IN_A_BATCH = 256L << 20;

    static int countFor(Ingest files, int cores) {
        return Math.toIntExact(Math.max(cores, files.totalBytes() / BYTES_IN_A_BATCH));
    }

    /** There are fewer batches than wanted if a file is larger than a batch, since no file is split. */
    static List<byte[]> cut(Ingest files, int wanted) {
        List<byte[]> batches = new ArrayList<>();
        List<Entry> batch = new ArrayList<>();
        // Each file weighs a byte more, so that empty ones are spread too.
        double share = (double) (files.totalBytes() + files.files().size()) / wanted;
        long done = 0;
        for (Ingest.Listed file : files.files()) {
            if (!batch.isEmpty() && done + file.sizeBytes() / 2.0 >= share * (batches.size() + 1)) {
                batches.add(Json.write(batch.toArray(Entry[]::new)));
                batch.clear();
            }
            batch.add(new Entry(file.name(), file.path().toUri().toString(), file.sizeBytes()));
            done += file.sizeBytes() + 1;
        }
        batches.add(Json.write(batch.toArray(Entry[]::new)));
        return batches;
    }

    @Override
    public Iterator<Document> read(Iterator<byte[]> batches, Ingest.Listener listener) {
        List<Ingest.Listed> files = new ArrayList<>();
        batches.forEachRemaining(batch -> Arrays.stream(
                        Json.read(batch, Entry[].class).orElseThrow())
                .forEach(each ->
                        files.add(new Ingest.Listed(each.name, Path.of(URI.create(each.uri)), each.sizeBytes))));
        return Ingest.ofListed(files, listener).iterator();
    }

    /** A URI keeps a path whose bytes are no text. */
    record Entry(String name, String uri, long sizeBytes) {}
}
