package org.veilsearch.sdk.internal.peks;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.peks.PeksPrivateKey;
import org.veilsearch.protocol.internal.PeksSearch;
import org.veilsearch.sdk.internal.access.Kind;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.sdk.internal.state.ClientMemory;

/**
 * The encoded trapdoors that someone can make or was given.
 *
 * @param available says which terms have one
 */
record Trapdoors(Predicate<String> available, Function<String, byte[]> ofTerm) {
    private static final Format GRANTED = new Format("GPEK", 1, "grant's trapdoor set");

    /** A decoded key takes about this much memory, with its sampler's tree. */
    private static final int DECODED_KEY_BYTES = 512 << 10;

    boolean has(String term) {
        return available.test(term);
    }

    /** The key is decoded on first use, since only searches need the sampler's tables. */
    static Trapdoors ofOwner(SenderKey senderKey, SecretBytes encodedKey, ClientMemory memory) {
        Supplier<PeksPrivateKey> key =
                () -> memory.keep(encodedKey, DECODED_KEY_BYTES, () -> PeksPrivateKey.decode(encodedKey));
        return new Trapdoors(
                term -> true, term -> key.get().trapdoor(senderKey.hash(term)).encode());
    }

    static Trapdoors ofRecipient(SecretBytes encoded) {
        Map<String, byte[]> granted = new HashMap<>();
        GRANTED.decode(encoded.expose(), in -> in.list(each -> Map.entry(each.string(), each.bytes())))
                .forEach(entry -> granted.put(entry.getKey(), entry.getValue()));
        return new Trapdoors(granted::containsKey, term -> requireNonNull(granted.get(term)));
    }

    /** Each term with its trapdoor, in the order of the trapdoors, which says nothing of the words or the query. */
    List<Map.Entry<String, byte[]>> ofAll(Collection<String> terms) {
        return terms.stream()
                .map(term -> Map.entry(term, ofTerm.apply(term)))
                .sorted(Map.Entry.comparingByValue(Arrays::compare))
                .toList();
    }

    /** A grant holds these trapdoors, and neither the key nor the salt that could make others. */
    Kind.Shared grant(Collection<String> terms) {
        List<Map.Entry<String, byte[]>> granted = ofAll(terms);
        return new Kind.Shared(
                SecretBytes.copyOf(GRANTED.encoder()
                        .list(granted, (out, each) -> out.string(each.getKey()).bytes(each.getValue()))
                        .finish()),
                PeksSearch.encodeRequest(
                        granted.stream().map(Map.Entry::getValue).toList()));
    }
}
