package org.veilsearch.sdk.internal.inbox;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.sdk.internal.access.Access;

/** What an inbox's scheme keeps for the owner: the senders' key, and the encoded secret key that searches. */
public record InboxKeySet(SenderKey sender, SecretBytes secret) {
    /** The format's version is the inbox's. */
    public static InboxKeySet of(Access owner, Format format) {
        return format.decode(
                owner.schemeKey().expose(), in -> new InboxKeySet(SenderKey.read(in), SecretBytes.copyOf(in.bytes())));
    }

    public SecretBytes encode(Format format) {
        return SecretBytes.copyOf(
                sender.writeTo(format.encoder()).bytes(secret.expose()).finish());
    }
}
