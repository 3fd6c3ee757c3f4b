package org.veilsearch.sdk.internal.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.peks.WrapPublicKey;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.keys.CapsuleWrap;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.KeywordWraps;
import org.veilsearch.sdk.internal.keys.Profile;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.KeywordPolicy;

/**
 * What makes a document findable in one inbox.
 *
 * @param format 1 for an inbox of release 1, whose senders may have no keys of their own, and otherwise 2
 * @param salt hashes the keywords. The service never receives it, and so cannot test guesses against a trapdoor
 * @param publicKey the scheme's
 */
public record SenderKey(
        int format, Scheme scheme, int analyserVersion, KeywordPolicy policy, SecretBytes salt, byte[] publicKey) {
    public static final int LATEST_FORMAT = 2;

    public static SenderKey generate(CollectionOptions options, byte[] publicKey) {
        Analyser analyser = Analyser.ofVersion(Analyser.LATEST);
        return new SenderKey(
                LATEST_FORMAT,
                options.scheme(),
                analyser.version(),
                KeywordPolicy.of(options.keywords(), options.watchWords(), analyser),
                SecretBytes.random(Primitives.KEY_BYTES),
                publicKey);
    }

    /** The same settings in the latest format, with a new salt and public key. The first format's few keywords become at least the default. */
    public SenderKey renewed(byte[] newPublicKey) {
        int count = Math.max(
                policy.count(), isFirstFormat() ? CollectionOptions.of(scheme).keywords() : 0);
        return new SenderKey(
                LATEST_FORMAT,
                scheme,
                analyserVersion,
                new KeywordPolicy(count, policy.watchList(), policy.stopList()),
                SecretBytes.random(Primitives.KEY_BYTES),
                newPublicKey);
    }

    /** Reads it from an owner's key set, whose version is the format. */
    public static SenderKey read(Decoder in) {
        return read(in, in.version());
    }

    /** Reads what {@link #writeTo} wrote, which is all but the format. */
    public static SenderKey read(Decoder in, int format) {
        return new SenderKey(
                format,
                Profile.knownScheme(in.string()),
                in.i32(),
                new KeywordPolicy(
                        in.i32(1, format == 1 ? Limits.TAGS : Limits.KEYWORDS),
                        in.list(Decoder::string),
                        in.list(Decoder::string)),
                SecretBytes.copyOf(in.raw(Primitives.KEY_BYTES)),
                in.bytes());
    }

    public boolean isFirstFormat() {
        return format == 1;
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

    /** The name of a term in the keyword wraps of an epoch. */
    public SecretBytes grantName(Epoch.Id epoch, String term) {
        return Primitives.deriveKey(salt, "grant", epoch.writeTo(new Encoder()).finish(), term.getBytes(UTF_8));
    }

    /** What wraps data keys for the recipients of an epoch. */
    public DocumentWrap recipientsWrap(Epoch epoch) {
        return epoch.hasKeywordWraps()
                ? keywordWrap(epoch.id(), WrapPublicKey.decode(epoch.capsuleKey()))
                : CapsuleWrap.to(epoch);
    }

    public DocumentWrap keywordWrap(Epoch.Id epoch, WrapPublicKey grantKey) {
        return new KeywordWraps(epoch, grantKey).to(term -> grantName(epoch, term));
    }
}
