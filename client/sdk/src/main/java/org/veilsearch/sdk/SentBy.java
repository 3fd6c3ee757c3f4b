package org.veilsearch.sdk;

import java.util.Locale;

/** Where a document of an inbox came from, as far as its reader can tell by keys. Later releases may add values. */
public enum SentBy {
    /** Someone with the inbox's keyring added it. */
    OWNER,

    /** It was sent with the key of the invitation that {@link DocumentInfo#invitation} names. */
    INVITATION,

    /**
     * Only the service says where it came from. That holds for all that release 1 or its invitations sent, and for every
     * document as a grant's recipient sees it.
     */
    UNPROVEN;

    /** The name in lower case. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
