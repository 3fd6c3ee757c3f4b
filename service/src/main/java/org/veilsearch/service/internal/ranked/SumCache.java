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
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.service.internal.settings.DataFolder;

/** Derived sums, as local files. Each checks itself, so none is synced, and all may be deleted at any time. */
@Component
final class SumCache {
    private static final Logger LOG = LoggerFactory.getLogger(SumCache.class);

    private final Path root;

    SumCache(DataFolder data) {
        this.root = data.path().resolve("derived");
    }

    Optional<byte[]> read(String collectionId, String name) {
        try {
            return Optional.of(Files.readAllBytes(root.resolve(collectionId).resolve(name)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    void write(String collectionId, String name, byte[] bytes) {
        try {
            Files.write(
                    DurableFiles.createPrivateFolder(root.resolve(collectionId)).resolve(name), bytes);
        } catch (IOException e) {
            LOG.warn("A sum cannot be cached, so searches are slower: {}", DurableFiles.reason(e));
        }
    }

    void deleteIf(String collectionId, Predicate<String> isObsolete) {
        Path folder = root.resolve(collectionId);
        if (!Files.isDirectory(folder)) {
            return;
        }
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                if (isObsolete.test(String.valueOf(file.getFileName()))) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException e) {
            LOG.warn("The sums of removed documents cannot be deleted, and take up room: {}", DurableFiles.reason(e));
        }
    }

    void keepOnly(Set<String> collectionIds) throws IOException {
        if (Files.isDirectory(root)) {
            try (Stream<Path> folders = Files.list(root)) {
                for (Path folder : folders.toList()) {
                    String id = String.valueOf(folder.getFileName());
                    if (Ids.isId(id) && !collectionIds.contains(id)) {
                        FileSystemUtils.deleteRecursively(folder);
                    }
                }
            }
        }
    }
}
