package org.veilsearch.sdk.internal.peks;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.sdk.NoSuchDocumentException;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.InboxApi;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.keys.InboxKeyWrap;
import org.veilsearch.sdk.internal.state.InboxLedger;
import org.veilsearch.sdk.internal.text.KeywordPolicy;
import org.veilsearch.sdk.internal.text.Metadata;

/**
 * Gives a document more keywords. Its data key, text and original stay. It gets a new record, new wraps that are bound to
 * that, and one more tag.
 */
record KeywordAmendment(OwnerAccess owner, SenderKey key) {
    private static final int MOST_ATTEMPTS = 10;

    /** If another device amends the document first, this starts again from there. */
    void add(String id, List<String> keywords) {
        String inbox = owner.profile().name();
        if (key.isFirstFormat()) {
            throw new VeilsearchException(
                    "'%1$s' is an inbox of the first format, whose documents take no keywords later; run `veilsearch upgrade %1$s`"
                            .formatted(inbox));
        }
        // As in any text, an unspaced script's single characters are terms too.
        Set<String> terms = key.analyser().terms(new Metadata("", "", Instant.EPOCH, Map.of(), keywords), "");
        terms.addAll(KeywordPolicy.termsOfKeywords(keywords, key.analyser()));
        owner.epochs().refreshIfShareable();
        for (int attempt = 1; ; attempt++) {
            try {
                InboxLedger.Arrived entry = owner.ledger().documents().stream()
                        .filter(live -> live.id().equals(id))
                        .findFirst()
                        .orElseThrow(() -> new NoSuchDocumentException(
                                "'" + inbox + "' has no document '" + id + "'; list or search it for ids"));
                amend(entry, keywords, terms);
                return;
            } catch (ServiceException e) {
                if (!CollectionApi.isRefusal(e, ErrorCode.VERSION_CONFLICT) || attempt == MOST_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    private void amend(InboxLedger.Arrived entry, List<String> keywords, Set<String> terms) {
        OpenDocument document = owner.reader().read(entry.documentId());
        DocumentRecord old = document.record();
        List<String> newTerms =
                terms.stream().filter(term -> !old.tagged().contains(term)).toList();
        if (newTerms.isEmpty() && old.keywords().containsAll(keywords)) {
            return;
        }
        DocumentRecord changed = new DocumentRecord(
                old.summary(),
                old.fields(),
                union(old.keywords(), keywords),
                union(old.tagged(), newTerms),
                old.notes(),
                old.originalHash());
        // A move under new keys tags the document again,
        // which fails if it was given more keywords than the inbox takes.
        int given = KeywordPolicy.termsOfKeywords(changed.keywords(), key.analyser())
                .size();
        if (given > key.policy().count() || changed.tagged().size() > Limits.KEYWORDS || !changed.fitsWithSeals()) {
            throw new VeilsearchException("Document " + entry.id()
                    + " has no room for more keywords; absorb it into a compact collection, and give it a field there");
        }
        DocumentWrap.Subject subject = document.subjectWith(changed);
        List<byte[]> tags = new TermTagger(key).tag(newTerms);
        owner.epochs().write(epoch -> {
            byte[] forOwner = InboxKeyWrap.to(epoch, key.sendersSecret(), owner.keys()::keyOf)
                    .wrap(subject);
            DocumentUpload amendment = new DocumentUpload(
                    entry.id(),
                    forOwner,
                    key.recipientsWrap(epoch).wrap(subject),
                    subject.sealedRecord(),
                    new byte[0],
                    tags,
                    0);
            new InboxApi(owner.api()).amend(entry.sequence(), epoch.id().number(), amendment);
            return true;
        });
    }

    private static List<String> union(List<String> old, List<String> more) {
        return Stream.concat(old.stream(), more.stream()).distinct().toList();
    }
}
