package org.veilsearch.sdk;

import java.net.URI;
import org.veilsearch.sdk.internal.armour.Armour;

/**
 * What an owner gives a recipient: a collection's address and token, sealed to the recipient's {@link Identity} and
 * signed. Open it with {@link Veilsearch#builder(Grant)}. It keeps working through rotations, until it is revoked.
 */
public abstract class Grant {
    /** For the {@link Provider}. Applications use {@link #decode}. */
    protected Grant() {}

    /** Reads what {@link #encode} or {@link #encodeAsText} wrote, and checks its signature. The text may be quoted in a mail. */
    public static Grant decode(byte[] encoded) {
        return Providers.LOADED.decodeGrant(Armour.GRANT.read(encoded.clone()));
    }

    /** The bytes to give to the recipient. Nobody else can use them. */
    public abstract byte[] encode();

    /** The same as ASCII text, to paste into a message. */
    public final byte[] encodeAsText() {
        return Armour.GRANT.write(encode());
    }

    /** The name under which to open the collection. */
    public abstract String collectionName();

    /** The service that has the collection. */
    public abstract URI address();

    /** The same for every grant and invitation of one collection. Compare it with the owner over another channel. */
    public abstract String fingerprint();

    /** The {@link Identity#fingerprint} of the recipient. */
    public abstract String recipient();
}
