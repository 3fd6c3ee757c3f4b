package org.veilsearch.service.internal.ranked;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.util.FileSystemUtils;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.service.internal.settings.DataFolder;

/** Derived sums, as local files. Each checks itself, so none is synced, and all may be deleted at any time. */
@Component
record SumCache(DataFolder data) {
    private static final Logger LOG = LoggerFactory.getLogger(SumCache.class);

    Optional<byte[]> read(CollectionId collection, String name) {
        try {
            return Optional.of(Files.readAllBytes(folder(collection).resolve(name)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    void write(CollectionId collection, String name, byte[] bytes) {
        try {
            Files.write(DurableFiles.createPrivateFolder(folder(collection)).resolve(name), bytes);
        } catch (IOException e) {
            LOG.warn("A sum cannot be cached, so searches are slower: {}", DurableFiles.reason(e));
        }
    }

    void deleteIf(CollectionId collection, Predicate<String> isObsolete) {
        try {
            deleteIn(folder(collection), isObsolete);
        } catch (IOException e) {
            LOG.warn("The sums of removed documents cannot be deleted, and take up room: {}", DurableFiles.reason(e));
        }
    }

    void keepOnly(Set<CollectionId> collections) throws IOException {
        deleteIn(root(), name -> Ids.isId(name) && !collections.contains(new CollectionId(name)));
    }

    private Path root() {
        return data.path().resolve("derived");
    }

    private Path folder(CollectionId collection) {
        return root().resolve(collection.hex());
    }

    private static void deleteIn(Path folder, Predicate<String> chosen) throws IOException {
        try (Stream<Path> entries = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            for (Path entry : entries.toList()) {
                if (chosen.test(String.valueOf(entry.getFileName()))) {
                    FileSystemUtils.deleteRecursively(entry);
                }
            }
        }
    }
}
