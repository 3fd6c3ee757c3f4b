package org.veilsearch.sdk.internal.peks;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.PeksSearch;
import org.veilsearch.sdk.internal.access.Kind;
import org.veilsearch.sdk.internal.inbox.SenderKey;

/**
 * The encoded trapdoors that someone can make or was given.
 *
 * @param available says which terms have one
 */
record Trapdoors(boolean isFirstFormat, Predicate<String> available, Function<String, byte[]> ofTerm) {
    /** Its version is the inbox's format. */
    private static final Format GRANTED = new Format("GPEK", SenderKey.LATEST_FORMAT, "grant's trapdoor set");

    private static final Format FIRST_GRANTED = new Format("GPEK", 1, "grant's trapdoor set");

    boolean has(String term) {
        return available.test(term);
    }

    static Trapdoors ofRecipient(SecretBytes encoded) {
        return GRANTED.decode(encoded.expose(), in -> {
            Map<String, byte[]> granted = new HashMap<>();
            in.list(each -> Map.entry(each.string(), each.bytes()))
                    .forEach(entry -> granted.put(entry.getKey(), entry.getValue()));
            return new Trapdoors(in.version() == 1, granted::containsKey, term -> requireNonNull(granted.get(term)));
        });
    }

    /** Each term with its trapdoor, in the order of the trapdoors, which says nothing of the words or the query. */
    List<Map.Entry<String, byte[]>> ofAll(Collection<String> terms) {
        return terms.parallelStream()
                .map(term -> Map.entry(term, ofTerm.apply(term)))
                .sorted(Map.Entry.comparingByValue(Arrays::compare))
                .toList();
    }

    /** A grant holds these trapdoors, and neither the key nor the salt that could make others. */
    Kind.Shared grant(Collection<String> terms) {
        List<Map.Entry<String, byte[]>> granted = ofAll(terms);
        return new Kind.Shared(
                SecretBytes.copyOf((isFirstFormat ? FIRST_GRANTED : GRANTED)
                        .encoder()
                        .list(granted, (out, each) -> out.string(each.getKey()).bytes(each.getValue()))
                        .finish()),
                PeksSearch.encodeRequest(
                        granted.stream().map(Map.Entry::getValue).toList()));
    }
}
