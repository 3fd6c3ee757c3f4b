package org.veilsearch.ingest;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.VeilsearchException;

/** Lists the files at and below a path, following links. */
final class FolderWalk extends SimpleFileVisitor<Path> {
    private final Path root;
    private final List<Input> found = new ArrayList<>();

    private FolderWalk(Path root) {
        this.root = root;
    }

    static List<Input> list(List<Path> paths) {
        paths.forEach(FolderWalk::requireReadable);
        List<Input> inputs = new ArrayList<>();
        for (Path path : paths) {
            FolderWalk walk = new FolderWalk(path.toAbsolutePath());
            try {
                Files.walkFileTree(walk.root, EnumSet.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, walk);
            } catch (IOException e) {
                throw unreadable(path, e);
            }
            inputs.addAll(walk.found);
        }
        inputs.sort(Comparator.comparing(input -> requireNonNull(input.path())));
        return inputs;
    }

    private static void requireReadable(Path path) {
        try {
            path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
        } catch (NoSuchFileException e) {
            throw new VeilsearchException("There is no file or folder " + path + ". Check the path", e);
        } catch (IOException e) {
            throw unreadable(path, e);
        }
    }

    private static VeilsearchException unreadable(Path path, IOException cause) {
        return new VeilsearchException(
                "Cannot add " + path + ": " + Input.reason(cause) + ". Check the path and its permissions", cause);
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        if (attributes.isRegularFile()) {
            found.add(Input.file(nameOf(file), file, attributes.size()));
        } else if (attributes.isSymbolicLink()) {
            found.add(Input.skipped(nameOf(file), file, "it is a link that leads to no file"));
        } else {
            found.add(Input.skipped(nameOf(file), file, "it is a device, pipe or socket, not a file"));
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) {
        found.add(Input.skipped(nameOf(file), file, Input.reason(failure)));
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure) {
        return failure == null ? FileVisitResult.CONTINUE : visitFileFailed(folder, failure);
    }

    private String nameOf(Path file) {
        int depth = file.getNameCount() - root.getNameCount();
        return file.getNameCount() == 0 ? file.toString() : FileNames.tail(file, Math.max(1, depth));
    }
}
