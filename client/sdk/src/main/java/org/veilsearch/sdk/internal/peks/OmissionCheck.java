package org.veilsearch.sdk.internal.peks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.peks.WrapPublicKey;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.SharedKey;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.http.Batches;
import org.veilsearch.sdk.internal.http.InboxApi;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.text.Terms;

/**
 * Finds what senders have left out, which would hide a document from a search or from a recipient. A keyword wrap follows
 * from its document, so the owner makes it again and compares the bytes.
 */
record OmissionCheck(OwnerAccess owner, DocumentReader reader) {
    /** One line for each problem. Documents that do not open are left to the rest of the verification. */
    List<String> of(List<DocumentId> ids) {
        TermTagger tagger = new TermTagger(new PeksKind().senderKey(owner));
        List<String> problems = new ArrayList<>();
        for (List<DocumentId> some : Batches.of(ids, Limits.WRAPS_PER_REQUEST)) {
            Map<String, byte[]> stored = new HashMap<>();
            if (owner.epochs().current().hasKeywordWraps()) {
                new InboxApi(owner.api()).wraps(some).entries().forEach(entry -> stored.put(entry.id(), entry.key()));
                owner.epochs().refresh();
            }
            Epoch epoch = owner.epochs().current();
            reader.fetch(some, true).forEachRemaining(fetched -> {
                OpenDocument document = fetched.document();
                if (document != null && !listsItsTerms(tagger, document)) {
                    problems.add(
                            fetched.label()
                                    + ": its sender left out some of its words, which so do not find it; add them as keywords, or remove it by its id");
                }
                if (document != null
                        && epoch.hasKeywordWraps()
                        && !isItsWrap(stored.get(fetched.id().hex()), document, tagger.key(), epoch)) {
                    problems.add(fetched.label()
                            + ": its wrap is not what its record says, so a recipient may not open it; rotate");
                }
            });
        }
        return problems;
    }

    private static boolean listsItsTerms(TermTagger tagger, OpenDocument document) {
        Set<String> listed = new HashSet<>(document.record().tagged());
        Set<String> all = tagger.key().analyser().terms(document.record().metadata(), document.text());
        if (listed.containsAll(all)) {
            return true;
        }
        // Which words a cut list has depends on keywords that may have been added since, so only its length is checked.
        return !TermTagger.listsAllTerms(document.record())
                && ((listed.size() == Limits.KEYWORDS && all.containsAll(listed))
                        || listed.stream()
                                        .filter(Terms::isBare)
                                        .filter(all::contains)
                                        .count()
                                >= tagger.key().policy().count());
    }

    private static boolean isItsWrap(byte @Nullable [] stored, OpenDocument document, SenderKey key, Epoch epoch) {
        try {
            return stored != null
                    && epoch.idOf(SharedKey.decode(stored).epoch())
                            .map(id -> key.keywordWrap(id, WrapPublicKey.decode(epoch.capsuleKey()))
                                    .wrap(document.subject()))
                            .filter(again -> Arrays.equals(again, stored))
                            .isPresent();
        } catch (DamagedDataException e) {
            return false;
        }
    }
}
