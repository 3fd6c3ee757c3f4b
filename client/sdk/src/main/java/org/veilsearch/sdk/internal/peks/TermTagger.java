package org.veilsearch.sdk.internal.peks;

import java.util.Arrays;
import java.util.List;
import org.veilsearch.peks.ManyWordPublicKey;
import org.veilsearch.peks.ManyWordTag;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.document.Tags;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.sdk.internal.text.KeywordPolicy;
import org.veilsearch.sdk.internal.text.Metadata;

/** Makes the many-word tags of one inbox. Thread-safe. */
record TermTagger(SenderKey key, ManyWordPublicKey publicKey) {
    /** A record's notes are this one byte if it lists all of its document's terms, and are otherwise empty. */
    private static final byte[] COMPLETE = {1};

    TermTagger(SenderKey key) {
        this(key, ManyWordPublicKey.decode(key.publicKey()));
    }

    static boolean listsAllTerms(DocumentRecord record) {
        return Arrays.equals(record.notes(), COMPLETE);
    }

    Tags tagAll(Metadata metadata, String text) {
        KeywordPolicy.Selection chosen = key.policy().chooseAll(key.analyser(), metadata, text, Limits.KEYWORDS);
        return new Tags(
                chosen.terms(),
                chosen.isComplete() ? COMPLETE.clone() : new byte[0],
                tag(chosen.terms()),
                !chosen.isComplete() && chosen.terms().size() == Limits.KEYWORDS);
    }

    List<byte[]> tag(List<String> terms) {
        return publicKey.tag(terms.stream().map(key::hash).toList()).stream()
                .map(ManyWordTag::encode)
                .toList();
    }
}
