package org.veilsearch.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;

/** Ways to damage what a test has stored. */
public final class Damage {
    private Damage() {}

    public static byte[] flipped(byte[] bytes, int at) {
        byte[] copy = bytes.clone();
        copy[at] ^= 1;
        return copy;
    }

    /** Null deletes the blob. Each version gets a time of its own, however coarse the file system's clock is. */
    public static void replace(Path blob, byte[] bytes) throws IOException {
        Files.deleteIfExists(blob);
        if (bytes != null) {
            Files.setLastModifiedTime(
                    Files.write(blob, bytes),
                    FileTime.fromMillis(1000L * Integer.toUnsignedLong(Arrays.hashCode(bytes)) / 4));
        }
    }
}
