package org.veilsearch.cli.internal;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.IOUtils;

/**
 * Shows that a {@code serve} with this home still listens at an address. Once it has stopped, anyone could take its port,
 * and must not be sent its admin token. Each address has a byte of one file, whose lock ends with the process.
 */
record ServingLock(Path file, URI address) {
    /** Locks are held by the process, so its threads must look in turn. */
    private static final Object LOOKING = new Object();

    /** Holds the lock until the result is closed, or the process is told to stop and so is about to close its port. */
    Closeable hold() throws IOException {
        FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            synchronized (LOOKING) {
                channel.lock(position(), 1, false);
            }
        } catch (IOException e) {
            channel.close();
            throw e;
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> IOUtils.closeQuietly(channel)));
        return channel;
    }

    boolean isHeld() {
        synchronized (LOOKING) {
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ)) {
                return channel.tryLock(position(), 1, true) == null;
            } catch (OverlappingFileLockException e) {
                return true;
            } catch (IOException e) {
                return false;
            }
        }
    }

    private long position() {
        return Integer.toUnsignedLong(address.toString().hashCode());
    }
}
