package org.veilsearch.sdk.internal.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.keys.Profile;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.KeywordPolicy;

/**
 * What makes a document findable in one inbox.
 *
 * @param salt hashes the keywords. The service never receives it, and so cannot test guesses against a trapdoor
 * @param publicKey the scheme's
 */
public record SenderKey(Scheme scheme, int analyserVersion, KeywordPolicy policy, SecretBytes salt, byte[] publicKey) {
    public static SenderKey generate(CollectionOptions options, byte[] publicKey) {
        Analyser analyser = Analyser.ofVersion(Analyser.LATEST);
        return new SenderKey(
                options.scheme(),
                analyser.version(),
                KeywordPolicy.of(options.keywords(), options.watchWords(), analyser),
                SecretBytes.random(Primitives.KEY_BYTES),
                publicKey);
    }

    /** The same settings, with a new salt and public key. */
    public SenderKey renewed(byte[] newPublicKey) {
        return new SenderKey(scheme, analyserVersion, policy, SecretBytes.random(Primitives.KEY_BYTES), newPublicKey);
    }

    public static SenderKey read(Decoder in) {
        return new SenderKey(
                Profile.knownScheme(in.string()),
                in.i32(),
                new KeywordPolicy(in.i32(1, Limits.KEYWORDS), in.list(Decoder::string), in.list(Decoder::string)),
                SecretBytes.copyOf(in.raw(Primitives.KEY_BYTES)),
                in.bytes());
    }

    public Encoder writeTo(Encoder out) {
        return out.string(scheme.toString())
                .i32(analyserVersion)
                .i32(policy.count())
                .list(policy.watchList(), Encoder::string)
                .list(policy.stopList(), Encoder::string)
                .raw(salt.expose())
                .bytes(publicKey);
    }

    public Analyser analyser() {
        return Analyser.ofVersion(analyserVersion);
    }

    /** What the service lacks, and so keeps it from sending documents of its own. */
    public SecretBytes sendersSecret() {
        return SecretBytes.copyOf(Primitives.prf(salt, "sender"));
    }

    /** What the scheme takes as the keyword of a term. */
    public byte[] hash(String term) {
        return Primitives.prf(salt, "keyword", term.getBytes(UTF_8));
    }
}
