package org.veilsearch.sdk.internal.document;

import java.util.HexFormat;
import java.util.Optional;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.sdk.internal.seal.SealedFormat;

/** Seals a document's source for its owner alone, since a path or a database key is nothing for a grant's recipient. */
public final class Sources {
    private static final SealedFormat FORMAT = new SealedFormat("DSRC", "document's source", 32);

    private final SecretBytes key;

    public Sources(SecretBytes identityKey) {
        this.key = Primitives.deriveKey(identityKey, "sources");
    }

    String seal(String source, String identity) {
        return HexFormat.of().formatHex(FORMAT.seal(key, identity, out -> out.string(source)));
    }

    /** A sender can put anything there, so what does not open is no source. */
    public Optional<String> open(Summary document) {
        try {
            return Optional.of(document.history().sealedSource())
                    .filter(hex -> !hex.isEmpty())
                    .map(hex ->
                            FORMAT.open(key, document.identity(), HexFormat.of().parseHex(hex), Decoder::string));
        } catch (DamagedDataException | NewerFormatException e) {
            return Optional.empty();
        }
    }
}
