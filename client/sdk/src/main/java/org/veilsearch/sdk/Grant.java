package org.veilsearch.sdk;

import java.net.URI;
import org.veilsearch.sdk.internal.sharing.SignedGrant;

/**
 * What an owner gives a recipient: a collection's address and token, sealed to the recipient's {@link Identity} and
 * signed. Open it with {@link Veilsearch#builder(Grant)}. It keeps working through rotations, until it is revoked.
 */
public final class Grant {
    final SignedGrant content;
    private final byte[] encoded;

    private Grant(byte[] encoded) {
        this.encoded = encoded.clone();
        this.content = SignedGrant.verify(this.encoded);
    }

    /** Reads what {@link #encode} wrote, and checks its signature. */
    public static Grant decode(byte[] encoded) {
        return new Grant(encoded);
    }

    /** The bytes to give to the recipient. Nobody else can use them. */
    public byte[] encode() {
        return encoded.clone();
    }

    /** The name under which to open the collection. */
    public String collectionName() {
        return content.profile().name();
    }

    /** The service that has the collection. */
    public URI address() {
        return content.address();
    }

    /** The same for every grant and invitation of one collection. Compare it with the owner over another channel. */
    public String fingerprint() {
        return content.profile().verifier().fingerprint();
    }

    /** The {@link Identity#fingerprint} of the recipient. */
    public String recipient() {
        return content.recipient();
    }
}
