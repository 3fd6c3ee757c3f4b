package org.veilsearch.sdk.internal.peks;

import java.util.List;
import java.util.stream.Stream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.fuzz.Offline;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.peks.ManyWordTrapdoor;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.access.OwnerAccess;

/** The trapdoors of a keyword grant. */
public final class TrapdoorParsers {
    private TrapdoorParsers() {}

    public static List<Parser> all() {
        OwnerAccess owner = Offline.owner(Offline.keys(Scheme.PEKS));
        return List.of(Parser.ofObject(
                bytes -> {
                    Trapdoors trapdoors = Trapdoors.ofRecipient(SecretBytes.copyOf(bytes));
                    trapdoors
                            .ofAll(Stream.of("gas", "oil")
                                    .filter(trapdoors::has)
                                    .toList())
                            .forEach(each -> ManyWordTrapdoor.decode(each.getValue()));
                },
                owner.kind().share(owner, List.of("gas")).schemeKey().expose()));
    }
}
