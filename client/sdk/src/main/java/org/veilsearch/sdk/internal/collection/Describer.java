package org.veilsearch.sdk.internal.collection;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.SentBy;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.document.Sources;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.text.Fields;

/** Makes what users see of documents out of their summaries. Only an owner sees sources. */
public final class Describer {
    /** The names of a mailbox's mails, and of a Maildir's. */
    private static final Pattern MAIL_NAME = Pattern.compile("(?s).*#\\d+|(.*/)?(cur|new)/[^/]+|(.*/)?\\d{9,}\\.[^/]+");

    private static final Pattern MAIL_FILE = Pattern.compile("(?is).*\\.(eml|emlx|msg)");

    private final @Nullable Sources sources;

    public Describer(Access access) {
        sources = access.isOwner() ? new Sources(access.owner().keys().identityKey()) : null;
    }

    public DocumentInfo describe(Summary document) {
        Optional<Summary.Stamp> stamp = Optional.ofNullable(document.stamp());
        return new Described(
                document.id(),
                document.name(),
                fileName(document),
                document.title(),
                document.date(),
                document.size(),
                document.history().version(),
                document.fields(),
                sources == null ? Optional.empty() : sources.open(document),
                document.textProblem(),
                stamp.map(Summary.Stamp::arrivedAt),
                stamp.map(Summary.Stamp::invitation).filter(label -> !label.isEmpty()),
                stamp.map(Summary.Stamp::sentBy));
    }

    /** A sender's mail is not known by its content, so there its own sender shows it to be mail. */
    private static String fileName(Summary document) {
        boolean mayBeMail = document.isKnownByContent()
                || (document.history().sealedSource().isEmpty()
                        && document.fields().containsKey(Fields.FROM));
        String name = document.name();
        return mayBeMail
                        && MAIL_NAME.matcher(name).matches()
                        && !MAIL_FILE.matcher(name).matches()
                ? name + ".eml"
                : name;
    }

    /** What users see of one document. */
    public record Described(
            String id,
            String name,
            String fileName,
            String title,
            Instant date,
            long size,
            long version,
            Map<String, List<String>> fields,
            Optional<String> source,
            Optional<String> textProblem,
            Optional<Instant> arrivedAt,
            Optional<String> invitation,
            Optional<SentBy> sentBy)
            implements DocumentInfo {
        /** Users log hits, and a name is plaintext. */
        @Override
        public String toString() {
            return "Document[" + id + "]";
        }
    }
}
