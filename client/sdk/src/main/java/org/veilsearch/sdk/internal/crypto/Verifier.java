package org.veilsearch.sdk.internal.crypto;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.bouncycastle.crypto.params.MLDSAParameters;
import org.bouncycastle.crypto.params.MLDSAPublicKeyParameters;
import org.bouncycastle.crypto.signers.MLDSASigner;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Format;

/** The public half of a {@link Signer}. */
public record Verifier(byte[] key) {
    private static final int KEY_BYTES = 1952;
    private static final int SIGNATURE_BYTES = 3309;

    public static Verifier read(Decoder in) {
        return new Verifier(in.raw(KEY_BYTES));
    }

    /** Reads a signed object that starts with its signer's key. */
    public static <T> T openSelfSigned(Format format, byte[] signed, BiFunction<Verifier, Decoder, T> body) {
        Verifier claimed = format.decode(signed, in -> {
            Verifier verifier = read(in);
            in.view(in.remaining());
            return verifier;
        });
        return claimed.open(format, signed, in -> body.apply(read(in), in));
    }

    /** Reads the body only once the signature has held. */
    public <T> T open(Format format, byte[] signed, Function<Decoder, T> body) {
        byte[] signature = format.decode(signed, in -> {
            in.view(in.remaining() - (long) SIGNATURE_BYTES);
            return in.raw(SIGNATURE_BYTES);
        });
        int length = signed.length - SIGNATURE_BYTES;
        MLDSASigner signer = new MLDSASigner();
        signer.init(false, new MLDSAPublicKeyParameters(MLDSAParameters.ml_dsa_65, key));
        signer.update(signed, 0, length);
        if (!signer.verifySignature(signature)) {
            throw format.damaged("its owner's signature does not hold");
        }
        return format.decode(ByteBuffer.wrap(signed, 0, length), body);
    }

    /** 128 bits of the key's hash, in groups, for two people to compare. */
    public String fingerprint() {
        return fingerprint(key);
    }

    public static String fingerprint(byte[] key) {
        return HexFormat.of().formatHex(Primitives.sha256().digest(key), 0, 16).replaceAll("(.{4})(?=.)", "$1-");
    }
}
