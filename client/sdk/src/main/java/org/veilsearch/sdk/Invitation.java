package org.veilsearch.sdk;

import java.net.URI;
import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.internal.Kinds;
import org.veilsearch.sdk.internal.document.Outcomes;
import org.veilsearch.sdk.internal.inbox.SignedInvitation;

/**
 * All that a sender needs to add to one inbox: its address, a token and the public keys. It reads nothing. Keep it from
 * the service, which could use it to test guesses at the keywords of searches.
 */
public final class Invitation {
    private final SecretBytes encoded;
    private final SignedInvitation content;

    private final ConnectionOptions connection;

    private Invitation(SecretBytes encoded, SignedInvitation content, ConnectionOptions connection) {
        this.encoded = encoded;
        this.content = content;
        this.connection = connection;
    }

    /** Reads what {@link #encode} wrote, and checks its signature. */
    public static Invitation decode(SecretBytes encoded) {
        return new Invitation(encoded, SignedInvitation.verify(encoded), ConnectionOptions.defaults());
    }

    /** The same invitation, which sends with these time-outs, retries and TLS settings. */
    public Invitation withConnection(ConnectionOptions options) {
        return new Invitation(encoded, content, options);
    }

    /** The bytes to give to the sender. They hold a token. */
    public SecretBytes encode() {
        return encoded;
    }

    /** The inbox to which it sends. */
    public String inboxName() {
        return content.inboxName();
    }

    /** The service that has the inbox. */
    public URI address() {
        return content.address();
    }

    /** The same for every invitation to one inbox. Compare it with the owner to know that nobody swapped this one. */
    public String fingerprint() {
        return content.owner().fingerprint();
    }

    /** Sends one document durably, and returns its id. */
    public String send(Document document) {
        return Outcomes.ofOne(options -> sendAll(List.of(document), options));
    }

    /** Sends documents in bounded memory. Each is a new document, even if it was sent before. */
    public AddReport sendAll(Iterable<Document> documents, AddOptions options) {
        return content.send(Kinds.of(content.scheme()), documents, options, connection);
    }
}
