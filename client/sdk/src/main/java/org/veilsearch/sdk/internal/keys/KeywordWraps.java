package org.veilsearch.sdk.internal.keys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.peks.KeywordWrap;
import org.veilsearch.peks.WrapPublicKey;
import org.veilsearch.peks.WrapUserKey;
import org.veilsearch.protocol.internal.SharedKey;

/** The wrap for the recipients of a shareable PEKS inbox: the key of any one of a document's terms, in one epoch, opens it. */
public record KeywordWraps(Epoch.Id epoch, WrapPublicKey publicKey) {
    /** The function gives a term's name in this epoch, which only the owner and senders can work out. */
    public DocumentWrap to(Function<String, SecretBytes> names) {
        return document -> {
            KeywordWrap wrap = publicKey.wrap(
                    document.dataKey(),
                    document.terms().stream().map(names).toList(),
                    context(document.context(), document.sealedRecord()));
            return new SharedKey(epoch.number(), wrap.encode(), new byte[0]).encode();
        };
    }

    /** Tries the key of every wanted term, and then the others until one opens it. */
    public DocumentWrap.Opened open(
            SharedKey shared, String context, byte[] sealedRecord, Map<String, WrapUserKey> keys, Set<String> wanted) {
        KeywordWrap wrap = KeywordWrap.decode(shared.capsule());
        List<byte[]> fields = context(context, sealedRecord);
        List<String> proven = new ArrayList<>();
        SecretBytes dataKey = null;
        for (String term : keys.keySet().stream()
                .sorted(Comparator.comparing(term -> !wanted.contains(term)))
                .toList()) {
            try {
                if (dataKey == null || wanted.contains(term)) {
                    dataKey = requireNonNull(keys.get(term)).open(publicKey, wrap, fields);
                    proven.add(term);
                }
            } catch (WrongKeyException e) {
                // The document lacks this term, and may have the next.
            }
        }
        if (dataKey == null) {
            throw new DamagedDataException(
                    "The document's wrap opens with none of this grant's keywords; ask the owner to verify and rotate");
        }
        return new DocumentWrap.Opened(dataKey, Origin.UNPROVEN, true, proven);
    }

    private List<byte[]> context(String context, byte[] sealedRecord) {
        return List.of(
                epoch.writeTo(new Encoder()).finish(),
                context.getBytes(UTF_8),
                Primitives.sha256().digest(sealedRecord));
    }
}
