package org.veilsearch.sdk.internal.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.Document;

/** The keyed hashes by which an owner's add knows documents again. */
public final class Identities {
    /** Starts the source of a copy whose inbox can give the document more keywords. Those must not make it another document. */
    public static final String GAINS_KEYWORDS = "amendable inbox:";

    private final SecretBytes key;
    private final Sources sources;

    public Identities(SecretBytes identityKey) {
        this.key = identityKey;
        this.sources = new Sources(identityKey);
    }

    public String ofSource(String source) {
        return hash("source", source.getBytes(UTF_8));
    }

    String ofOriginal(byte[] digest) {
        return hash("original", digest);
    }

    /**
     * Works out how a document is to be known.
     *
     * @param description the document's title, fields and keywords
     * @param request names this document of an add that may be repeated, or is empty
     */
    Recognition recognise(Document document, byte[] digest, byte[] description, byte[] text, String request) {
        Fingerprint fingerprint = new Fingerprint(ofOriginal(digest), hash("reading", description, text));
        byte[] source = document.source().orElse("").getBytes(UTF_8);
        if (document.isKnownByContent()) {
            // A source's documents can share an original and differ in the rest.
            // Mail differs only in how it was parsed.
            boolean sourceless = source.length == 0;
            String reading = document.source().orElse("").startsWith(GAINS_KEYWORDS)
                    ? hash("reading", describe(document, List.of()), text)
                    : fingerprint.reading();
            String identity = hash("content", source, digest, sourceless ? source : Ids.toBytes(reading));
            return new Recognition(
                    sourceless ? Offer.KnownBy.CONTENT : Offer.KnownBy.COPY,
                    identity,
                    new Fingerprint(identity, identity),
                    label(description),
                    "");
        } else if (document.source().isPresent()) {
            String identity = ofSource(document.source().get());
            Encoder said = new Encoder()
                    .string(document.name())
                    .string(document.isDated() ? document.date().toString() : "");
            return new Recognition(
                    Offer.KnownBy.SOURCE,
                    identity,
                    fingerprint,
                    label(said.finish()),
                    sources.seal(document.source().get(), identity));
        } else if (!request.isEmpty()) {
            String identity = hash(
                    "request", request.getBytes(UTF_8), document.name().getBytes(UTF_8), digest, description, text);
            return new Recognition(Offer.KnownBy.REQUEST, identity, fingerprint, 0, "");
        }
        return new Recognition(Offer.KnownBy.NOTHING, Ids.random(), fingerprint, 0, "");
    }

    static byte[] describe(Document document, List<String> keywords) {
        return DocumentRecord.writeFields(
                        new Encoder().string(document.title()), document.fields(), document.storedFields(), keywords)
                .finish();
    }

    private long label(byte[] said) {
        return ByteBuffer.wrap(Primitives.prf(key, "label", said)).getLong();
    }

    private String hash(String purpose, byte[]... fields) {
        return Pin.shortened(Primitives.prf(key, purpose, fields));
    }

    record Recognition(
            Offer.KnownBy knownBy, String identity, Fingerprint fingerprint, long label, String sealedSource) {
        /** A sender has no key, so nothing knows its documents again. */
        static Recognition none() {
            return new Recognition(Offer.KnownBy.NOTHING, Ids.random(), Fingerprint.unique(), 0, "");
        }
    }
}
