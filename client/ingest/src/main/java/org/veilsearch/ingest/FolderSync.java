package org.veilsearch.ingest;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.Hit;

/**
 * Works out which of a collection's documents came from some folders and have lost their files, for {@link
 * org.veilsearch.sdk.AddOptions#withVanished}. A file that is excluded or cannot be read is not lost.
 *
 * @param vanished the documents' ids
 * @param formerFolders the paths that the folders had before they were renamed or moved
 */
public record FolderSync(List<String> vanished, List<String> formerFolders) {
    private static final String SEPARATOR = FileSystems.getDefault().getSeparator();

    /**
     * Compares the files of some paths with all that the collection holds.
     *
     * @throws VeilsearchException if a folder that had documents is empty, as when its disk is not mounted
     */
    public static FolderSync of(List<Path> paths, Ingest files, DocumentCollection collection) {
        List<DocumentInfo> stored = collection.list().hits().stream()
                .map(Hit::document)
                .filter(document -> document.source().isPresent())
                .toList();
        List<Path> folders = paths.stream()
                .filter(Files::isDirectory)
                .map(FolderSync::realPath)
                .toList();
        folders.forEach(folder -> requireFiles(folder, files, stored));

        Set<String> listed = files.files().stream().map(Ingest.Listed::source).collect(Collectors.toSet());
        List<Omission> omissions = files.omissions();
        List<DocumentInfo> unlisted = stored.stream()
                .filter(document -> !listed.contains(sourceOf(document)))
                .toList();
        Stream<DocumentInfo> deleted = unlisted.stream()
                .filter(document -> folders.stream().anyMatch(folder -> FileNames.isBelow(sourceOf(document), folder)))
                .filter(document -> omissions.stream().noneMatch(omission -> omission.covers(sourceOf(document))));

        Map<String, Long> newFiles = newFiles(files, stored);
        Map<String, List<DocumentInfo>> former = unlisted.stream()
                .collect(Collectors.groupingBy(FolderSync::folderOf, TreeMap::new, Collectors.toList()));
        former.entrySet().removeIf(folder -> !isRenamed(folder.getKey(), folder.getValue(), newFiles));
        Stream<DocumentInfo> left = former.entrySet().stream().flatMap(folder -> {
            // If the folder's whole disk may be away, these files are a copy, and those that it lacks were not deleted.
            boolean diskIsThere = hasNeighbours(Path.of(folder.getKey()));
            return folder.getValue().stream()
                    .filter(document -> newFiles.containsKey(document.name())
                            || (diskIsThere && !isLeftOut(document.name(), omissions)));
        });
        return new FolderSync(
                Stream.concat(deleted, left).map(DocumentInfo::id).distinct().toList(), List.copyOf(former.keySet()));
    }

    /** A desktop leaves hidden files of its own in the folder where a disk belongs, so those do not count. */
    private static void requireFiles(Path folder, Ingest files, List<DocumentInfo> stored) {
        long documents = stored.stream()
                .filter(document -> FileNames.isBelow(sourceOf(document), folder))
                .count();
        if (documents > 0
                && files.files().stream()
                        .noneMatch(file ->
                                file.path().startsWith(folder) && !file.name().startsWith("."))
                && stored.stream()
                        .noneMatch(document ->
                                FileNames.isBelow(sourceOf(document), folder) && !isGone(sourceOf(document)))) {
            throw new VeilsearchException(
                    "%s is empty, though %s documents came from it, so nothing was changed; check that its disk is mounted, or remove them with `rm`"
                            .formatted(folder, documents));
        }
    }

    /** A folder that is gone was renamed if at least half of its documents now lie, by name and size, among the new files. */
    private static boolean isRenamed(String folder, List<DocumentInfo> documents, Map<String, Long> newFiles) {
        long found = documents.stream()
                .filter(document -> newFiles.getOrDefault(document.name(), -1L) == document.size())
                .count();
        return 2 * found >= documents.size() && isGone(folder);
    }

    /** The size of each file that no document comes from, by its name. */
    private static Map<String, Long> newFiles(Ingest files, List<DocumentInfo> stored) {
        Set<String> known = stored.stream().map(FolderSync::sourceOf).collect(Collectors.toSet());
        return files.files().stream()
                .filter(file -> !known.contains(file.source()))
                .collect(Collectors.toMap(Ingest.Listed::name, Ingest.Listed::sizeBytes, (first, other) -> first));
    }

    private static boolean hasNeighbours(Path gone) {
        try (Stream<Path> neighbours = Files.list(gone.resolveSibling(""))) {
            return neighbours.findAny().isPresent();
        } catch (IOException e) {
            return false;
        }
    }

    private static boolean isLeftOut(String name, List<Omission> omissions) {
        return omissions.stream().anyMatch(omission -> (name + "/").startsWith(omission.name() + "/"));
    }

    /** The folder that was added, since a document's name is its path below that. It is empty for any other source. */
    private static String folderOf(DocumentInfo document) {
        String source = sourceOf(document);
        String tail = SEPARATOR + document.name().replace("/", SEPARATOR);
        return source.endsWith(tail) ? source.substring(0, source.length() - tail.length()) : "";
    }

    /** An application's own sources are no paths, and so are never gone. */
    private static boolean isGone(String source) {
        try {
            return Path.of(source).isAbsolute() && Files.notExists(Path.of(source));
        } catch (InvalidPathException e) {
            return false;
        }
    }

    private static String sourceOf(DocumentInfo document) {
        return document.source().orElseThrow();
    }

    private static Path realPath(Path folder) {
        try {
            return folder.toRealPath();
        } catch (IOException e) {
            throw new VeilsearchException(folder + " cannot be read: " + DurableFiles.reason(e) + "; check it", e);
        }
    }
}
