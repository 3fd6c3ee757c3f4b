package org.veilsearch.sdk;

import java.net.URI;
import java.time.Instant;
import java.util.List;
import org.veilsearch.core.SecretBytes;

/** Who else can use a collection, and the keys behind that. Only its owner has this. Later releases may add methods. */
public interface AccessControl {
    /** Lets someone send to this inbox. The invitation has a key of its own, which proves its label on their documents. The service can read the label. */
    Invitation invite(String label);

    /** As {@link #invite(String)}, for a sender who reaches the service at another address. */
    Invitation invite(String label, URI address);

    /** A token that lasts until it is withdrawn, or the token that issues it ends. The service cannot show it again. */
    SecretBytes issueToken(TokenRole role, String label);

    /** A token that stops working by itself. */
    SecretBytes issueToken(TokenRole role, String label, Instant expiresAt);

    /** The tokens and invitations that have not ended, oldest first. */
    List<TokenInfo> tokens();

    /** Ends a token or an invitation, with the tokens, invitations and grants that it made. What they have stored stays. */
    void withdrawToken(String id);

    /**
     * Lets the tokens, invitations and grants work again that a restore suspended, and returns how many. Those that this
     * client knows as ended stay so. First look through {@link #tokens} and {@link #grants} for any that another device ended.
     */
    int resumeAfterRestore();

    /**
     * Lets someone search and read a shareable collection, with its later documents. A full-text collection is purged
     * first.
     *
     * <p>A full-text collection's recipient is entitled to its whole epoch, and can compute the epoch's capsule secret, so
     * only {@link #revoke} shuts it out of later documents. A {@code peks} inbox's recipient gets keys that open only the
     * documents with its keywords, even with the service's help. <b>That does not hold for an inbox of release 1</b> until
     * it is upgraded: its recipients, given the service's catalog, can open all of it.
     */
    Grant share(Identity recipient, ShareOptions options);

    /**
     * Gives a document of a {@code peks} inbox more keywords, durably. They find it from then on, and the grants of those
     * keywords open it. Its id and all else stay.
     */
    void addKeywords(String documentId, List<String> keywords);

    /** How many documents a grant with these options would expose now. To the service, that is a search for its keywords. */
    long countShared(ShareOptions options);

    /** The grants that have not ended, oldest first. */
    List<GrantInfo> grants();

    /** Ends at once every grant to the identity with this fingerprint, and rotates. The recipient keeps what it has read. */
    Report revoke(String recipient);

    /**
     * Starts an epoch with unrelated keys, renews the grants, and gives each document a new capsule or keyword wrap. Everyone can work on
     * meanwhile. It also does what an interrupted rotation left undone.
     */
    Report rotate(ProgressListener listener);

    /** See {@link #rotate(ProgressListener)}. */
    default Report rotate() {
        return rotate(ProgressListener.NONE);
    }

    /** For a suspected leak: rotates, and rebuilds a full-text collection's whole index under new keys. */
    Report rekey(ProgressListener listener);

    /** Whether this is an inbox of release 1, which {@code Veilsearch.upgrade} would move to the latest format. */
    boolean needsUpgrade();

    /** The current epoch's number, from 1. */
    int epoch();
}
