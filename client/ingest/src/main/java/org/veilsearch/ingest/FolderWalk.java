package org.veilsearch.ingest;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessMode;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.DosFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.ingest.Omission.Cause;

/**
 * Lists the files at and below some paths, each once. It follows only the links that are named: the target of a link
 * that stays inside is reached anyway, and under its own name.
 */
final class FolderWalk extends SimpleFileVisitor<Path> {
    private static final byte[] KEYRING_HEADER = {'K', 'E', 'Y', 'R'};

    private final Selection selection;
    private final Set<Path> ownFolders = new HashSet<>();
    private final Map<Path, Input> files = new TreeMap<>();
    private final Set<Path> folders = new HashSet<>();
    private final Map<Path, Omission> omissions = new TreeMap<>();
    private final Map<Path, Path> linkTargets = new HashMap<>();
    private final Map<Path, Boolean> maildirs = new HashMap<>();
    private Path named = Path.of("");
    private Path root = named;

    FolderWalk(List<Path> paths, Selection selection) {
        this.selection = selection;
        for (Path folder : selection.ownFolders()) {
            try {
                ownFolders.add(folder.toRealPath());
            } catch (IOException absent) {
                // The walk cannot reach it either.
            }
        }
        List<Path> ordered = new ArrayList<>(paths);
        // Of several names for one file the first counts, so links go last.
        ordered.sort(Comparator.<Path, Boolean>comparing(Files::isSymbolicLink));
        ordered.forEach(this::walk);
        linkTargets.forEach((link, target) -> {
            if (files.containsKey(target) || folders.contains(target)) {
                omissions.remove(link);
            }
        });
        omissions.keySet().removeIf(files::containsKey);
    }

    List<Input> files() {
        return List.copyOf(files.values());
    }

    List<Omission> omissions() {
        return List.copyOf(omissions.values());
    }

    private void walk(Path path) {
        try {
            path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
            named = path;
            // A pipe such as /dev/stdin has no real path.
            root = Files.isRegularFile(path) || Files.isDirectory(path) ? path.toRealPath() : path.toAbsolutePath();
            Files.walkFileTree(root, this);
        } catch (NoSuchFileException e) {
            throw new VeilsearchException("There is no file or folder " + path + ". Check the path", e);
        } catch (IOException e) {
            throw new VeilsearchException(
                    "Cannot add " + path + ": " + Input.reason(e) + ". Check the path and its permissions", e);
        }
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        if (ownFolders.contains(folder) || holdsSecrets(folder)) {
            omit(folder, Cause.OWN_FOLDER, "it is Veilsearch's own folder, with keys, tokens or a store");
        } else if (isSelected(folder, attributes) && folders.add(folder)) {
            return FileVisitResult.CONTINUE;
        }
        return FileVisitResult.SKIP_SUBTREE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        if (!isSelected(file, attributes)) {
            return FileVisitResult.CONTINUE;
        } else if (attributes.isRegularFile()) {
            files.putIfAbsent(file, Input.file(nameOf(file), file, attributes.size(), isMaildirMail(file)));
        } else if (attributes.isSymbolicLink() && !file.equals(root)) {
            visitLink(file);
        } else {
            omit(file, Cause.UNREADABLE, "it is a device, pipe or socket, not a file");
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) {
        if (isSelected(file, null)) {
            omit(file, Cause.UNREADABLE, Input.reason(failure));
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure) {
        return failure == null ? FileVisitResult.CONTINUE : visitFileFailed(folder, failure);
    }

    private void visitLink(Path link) {
        try {
            Path target = link.toRealPath();
            linkTargets.put(link, target);
            omit(link, Cause.LINK, "it is a link to " + target + ", which is not among the paths that are read");
        } catch (IOException e) {
            omit(link, Cause.UNREADABLE, "it is a link that leads to no file");
        }
    }

    private boolean isSelected(Path entry, @Nullable BasicFileAttributes attributes) {
        boolean isNamed = entry.equals(root);
        String name = String.valueOf((isNamed ? named : entry).getFileName());
        if (isNamed && (named.getFileName() == null || name.matches("\\.{0,2}"))) {
            return true;
        } else if (selection.excludes(isNamed ? named.getFileName() : root.relativize(entry))) {
            omit(entry, Cause.EXCLUDED, "it is excluded");
        } else if (isNamed) {
            return true;
        } else if (!selection.takesHidden()
                && (name.startsWith(".") || (attributes instanceof DosFileAttributes dos && dos.isHidden()))) {
            omit(entry, Cause.HIDDEN, "it is hidden");
        } else if (Maildir.isBookkeeping(entry) && isMaildir(entry.getParent())) {
            omit(entry, Cause.NOT_MAIL, "it is a Maildir's working data, not mail");
        } else {
            return true;
        }
        return false;
    }

    /** Recognises a client's or a service's folder wherever it is, such as one that was given to serve --data. */
    private static boolean holdsSecrets(Path folder) {
        if (Files.isRegularFile(folder.resolve("admin-token"))
                || Files.isRegularFile(folder.resolve("gateway-token"))) {
            return true;
        } else if (!Files.isRegularFile(folder.resolve("keyring"))) {
            return Files.isRegularFile(folder.resolve("catalog.db")) && Files.isDirectory(folder.resolve("blobs"));
        }
        try (InputStream in = Files.newInputStream(folder.resolve("keyring"))) {
            return Arrays.equals(in.readNBytes(KEYRING_HEADER.length), KEYRING_HEADER);
        } catch (IOException reportedWhenItIsRead) {
            return false;
        }
    }

    private boolean isMaildirMail(Path file) {
        return Maildir.isPlaceOfMail(file)
                && isMaildir(requireNonNull(file.getParent()).getParent());
    }

    private boolean isMaildir(@Nullable Path folder) {
        return folder != null && maildirs.computeIfAbsent(folder, Maildir::isOne);
    }

    private void omit(Path entry, Cause cause, String reason) {
        omissions.putIfAbsent(entry, new Omission(nameOf(entry), entry, cause, reason));
    }

    private String nameOf(Path entry) {
        if (!entry.equals(root)) {
            return FileNames.tail(entry, entry.getNameCount() - root.getNameCount());
        }
        return named.getNameCount() == 0 ? named.toString() : FileNames.tail(named.toAbsolutePath(), 1);
    }
}
