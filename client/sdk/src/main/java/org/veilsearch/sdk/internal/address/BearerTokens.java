package org.veilsearch.sdk.internal.address;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;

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
}
