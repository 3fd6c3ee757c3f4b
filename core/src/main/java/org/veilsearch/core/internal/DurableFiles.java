package org.veilsearch.core.internal;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Files that only their owner reads, and that are whole or absent after a crash. */
public final class DurableFiles {
    /** EINVAL and ENOTSUP, which Java gives only in words. */
    private static final Set<String> NO_SUCH_CALL =
            Set.of("Invalid argument", "Operation not supported", "Not supported");

    private static final int MOVE_ATTEMPTS = 100;
    private static final Duration MOVE_PAUSE = Duration.ofMillis(20);

    private DurableFiles() {}

    /** A folder that this call makes is closed to other users; one that exists keeps its permissions. */
    public static Path createPrivateFolder(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            return folder;
        }
        Path parent = requireNonNull(folder.toAbsolutePath().getParent());
        createPrivateFolder(parent);
        if (isPosix(folder)) {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } else {
            Files.createDirectories(folder);
        }
        syncFolder(parent);
        return folder;
    }

    /** Replaces the file in one step. */
    public static void replace(Path file, Content content) throws IOException {
        write(file, content, true);
    }

    /** Throws {@link FileAlreadyExistsException} and changes nothing if the file exists. */
    public static void create(Path file, Content content) throws IOException {
        write(file, content, false);
    }

    public static void syncFolder(Path folder) throws IOException {
        // Other systems cannot open a folder, and do not need to.
        if (isPosix(folder)) {
            try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
                channel.force(true);
            } catch (IOException e) {
                // Some network and virtual file systems have no such call. Any other failure may have lost data.
                if (!NO_SUCH_CALL.contains(String.valueOf(e.getMessage()))) {
                    throw e;
                }
            }
        }
    }

    /** Moves a file over another in one step. Windows refuses while the other is being read, so this waits a little. */
    public static Path moveOver(Path source, Path target) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                return Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
            } catch (FileSystemException e) {
                if (isPosix(target) || attempt == MOVE_ATTEMPTS || Files.notExists(source)) {
                    throw e;
                }
                LockSupport.parkNanos(MOVE_PAUSE.toNanos());
            }
        }
    }

    /** The cause of a failure in words, since the JDK often gives only the path. */
    public static String reason(IOException e) {
        if (e instanceof NoSuchFileException missing) {
            return missing.getFile() + " does not exist";
        } else if (e instanceof AccessDeniedException denied) {
            return "access to " + denied.getFile() + " is denied";
        } else if (e instanceof FileAlreadyExistsException exists) {
            return exists.getFile() + " is in the way";
        }
        return Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
    }

    private static void write(Path file, Content content, boolean replace) throws IOException {
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            throw new NoSuchFileException(String.valueOf(folder));
        }
        Path temporary = Files.createTempFile(folder, ".veilsearch-", ".part");
        try {
            try (FileChannel channel = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
                OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
                content.writeTo(out);
                out.flush();
                channel.force(true);
            }
            if (replace) {
                moveOver(temporary, file);
            } else {
                publishIfAbsent(temporary, file);
            }
            syncFolder(folder);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    private static void publishIfAbsent(Path temporary, Path file) throws IOException {
        try {
            Files.createLink(file, temporary);
        } catch (FileAlreadyExistsException e) {
            throw e;
        } catch (UnsupportedOperationException | FileSystemException e) {
            // Without hard links, the check and the move are two steps.
            Files.move(temporary, file);
        }
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    /** Writes a file's bytes, and leaves the stream open. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }
}
