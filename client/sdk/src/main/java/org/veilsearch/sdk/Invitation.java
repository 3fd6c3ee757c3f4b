package org.veilsearch.sdk;

import java.net.URI;
import java.nio.file.Path;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.internal.armour.Armour;

/**
 * All that a sender needs to add to one inbox: its address, a token and the public keys. It reads nothing. Keep it from
 * the service, which could use it to test guesses at the keywords of searches.
 */
public abstract class Invitation {
    /** For the {@link Provider}. Applications use {@link #decode}. */
    protected Invitation() {}

    /** Reads what {@link #encode} or {@link #encodeAsText} wrote, and checks its signature. The text may be quoted in a mail. */
    public static Invitation decode(SecretBytes encoded) {
        return Providers.LOADED.decodeInvitation(SecretBytes.copyOf(Armour.INVITATION.read(encoded.expose())));
    }

    /** The same invitation, which sends with these time-outs, retries and TLS settings. */
    public abstract Invitation withConnection(ConnectionOptions options);

    /**
     * The same invitation, which keeps the number of its next document in this folder. The owner sees a gap in those
     * numbers if the service withholds a document. Without a folder, the numbering lasts only as long as this object.
     */
    public abstract Invitation withStateFolder(Path folder);

    /**
     * The same invitation, which sends each document under a neutral name, with the day of sending as its date, and with no
     * number that links it to another call's. Its content, the invitation and the network can still identify the sender.
     */
    public abstract Invitation withAnonymity(boolean anonymous);

    /** The bytes to give to the sender. They hold a token. */
    public abstract SecretBytes encode();

    /** The same as ASCII text, to paste into a message. */
    public final SecretBytes encodeAsText() {
        return SecretBytes.copyOf(Armour.INVITATION.write(encode().expose()));
    }

    /** The inbox to which it sends. */
    public abstract String inboxName();

    /** The service that has the inbox. */
    public abstract URI address();

    /** The same for every invitation to one inbox. Compare it with the owner to know that nobody swapped this one. */
    public abstract String fingerprint();

    /** Sends one document durably, and returns its id. */
    public abstract String send(Document document);

    /** Sends documents in bounded memory. Each is a new document, even if it was sent before. */
    public abstract AddReport sendAll(Iterable<Document> documents, AddOptions options);
}
