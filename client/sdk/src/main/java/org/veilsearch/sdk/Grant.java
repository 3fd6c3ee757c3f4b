package org.veilsearch.sdk;

import java.net.URI;

/**
 * What an owner gives a recipient: a collection's address and token, sealed to the recipient's {@link Identity} and
 * signed. Open it with {@link Veilsearch#builder(Grant)}. It keeps working through rotations, until it is revoked.
 */
public abstract class Grant {
    /** For the {@link Provider}. Applications use {@link #decode}. */
    protected Grant() {}

    /** Reads what {@link #encode} wrote, and checks its signature. */
    public static Grant decode(byte[] encoded) {
        return Providers.LOADED.decodeGrant(encoded.clone());
    }

    /** The bytes to give to the recipient. Nobody else can use them. */
    public abstract byte[] encode();

    /** The name under which to open the collection. */
    public abstract String collectionName();

    /** The service that has the collection. */
    public abstract URI address();

    /** The same for every grant and invitation of one collection. Compare it with the owner over another channel. */
    public abstract String fingerprint();

    /** The {@link Identity#fingerprint} of the recipient. */
    public abstract String recipient();
}
