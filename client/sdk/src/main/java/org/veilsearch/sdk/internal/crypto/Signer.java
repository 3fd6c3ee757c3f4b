package org.veilsearch.sdk.internal.crypto;

import java.security.SecureRandom;
import java.util.function.Consumer;
import org.bouncycastle.crypto.CryptoException;
import org.bouncycastle.crypto.params.MLDSAParameters;
import org.bouncycastle.crypto.params.MLDSAPrivateKeyParameters;
import org.bouncycastle.crypto.params.ParametersWithRandom;
import org.bouncycastle.crypto.signers.MLDSASigner;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;

/** A collection's ML-DSA-65 key. A signed object is its header, its body and a signature over both. */
public final class Signer {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final MLDSAPrivateKeyParameters key;
    private final Verifier verifier;

    public Signer(SecretBytes seed) {
        this.key = new MLDSAPrivateKeyParameters(MLDSAParameters.ml_dsa_65, seed.expose());
        this.verifier = new Verifier(key.getPublicKey());
    }

    public Verifier verifier() {
        return verifier;
    }

    public byte[] sign(Format format, Consumer<Encoder> body) {
        Encoder out = format.encoder();
        body.accept(out);
        byte[] message = out.finish();
        MLDSASigner signer = new MLDSASigner();
        signer.init(true, new ParametersWithRandom(key, RANDOM));
        signer.update(message, 0, message.length);
        try {
            return out.raw(signer.generateSignature()).finish();
        } catch (CryptoException e) {
            throw new IllegalStateException("ML-DSA failed", e);
        }
    }
}
