package org.veilsearch.sdk.internal.address;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;

/** What can be sent as a token. */
public final class BearerTokens {
    private static final Pattern TOKEN = Pattern.compile("[!-~]+");

    private BearerTokens() {}

    /** The token as a header has it. */
    public static String text(SecretBytes token) {
        String text = new String(token.expose(), UTF_8);
        if (!TOKEN.matcher(text).matches()) {
            throw new VeilsearchException(
                    "The token is empty, or has a space or a character outside ASCII; copy it again");
        }
        return text;
    }

    /** Reads the file at each call, so that something else can renew the token in it. */
    public static Supplier<SecretBytes> inFile(Path file) {
        return () -> {
            try {
                return SecretBytes.copyOf(Files.readString(file).strip().getBytes(UTF_8));
            } catch (IOException e) {
                throw new VeilsearchException(
                        "The token's file cannot be read: " + DurableFiles.reason(e) + "; check its path", e);
            }
        };
    }
}
