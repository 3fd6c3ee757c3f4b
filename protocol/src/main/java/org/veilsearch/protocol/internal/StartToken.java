package org.veilsearch.protocol.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.DurableFiles;

/**
 * The token with which a server starts.
 *
 * @param file where it is kept, unless it was given
 */
public record StartToken(SecretBytes secret, Optional<Path> file) {
    /** Takes the given token, or else the one in the file, which the first start makes for its owner alone. */
    public static StartToken of(Optional<String> given, Path file) throws IOException {
        if (given.isEmpty() && Files.notExists(file)) {
            DurableFiles.create(file, out -> out.write((Ids.newToken() + "\n").getBytes(UTF_8)));
        }
        String token = given.isPresent() ? given.get() : Files.readString(file);
        return new StartToken(
                SecretBytes.copyOf(token.strip().getBytes(UTF_8)),
                given.isPresent() ? Optional.empty() : Optional.of(file));
    }
}
