package org.veilsearch.fhe;

import static org.veilsearch.fhe.NgsRing.DEGREE;

import java.util.ArrayList;
import java.util.List;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;

/**
 * The key with which anyone encrypts for a {@link ClientKey} of set G. It is h = g/f, and up to 1,024 bits m become one
 * polynomial h r + e + m Q/4, for a fresh ternary r and a fresh e as wide as g.
 *
 * <pre>{@code
 * byte[] published = client.publicKey().encode();
 * EncryptedInteger bid = FhePublicKey.decode(published).encrypt(1200, 32);
 * }</pre>
 *
 * <p>Nothing proves that a ciphertext was made this way, or by whom. A sender who makes up ciphertexts, and learns what
 * they or results computed from them decrypt to, can recover the secret key.
 */
public final class FhePublicKey extends EncryptionKey {
    static final Format FORMAT = new Format("FHPK", 1, "FHE public key");

    private final Owner owner;
    private final int[] quotient;

    FhePublicKey(Owner owner, int[] quotient) {
        this.owner = owner;
        this.quotient = quotient;
    }

    /** Reads what {@link #encode} wrote. */
    public static FhePublicKey decode(byte[] encoded) {
        KeyKind.PUBLIC.refuseOthers(encoded);
        return FORMAT.decodeWithChecksum(encoded, in -> {
            Owner owner = Owner.read(in);
            in.require(owner.parameters().hasPublicKey(), "its parameter set has no public keys");
            return new FhePublicKey(owner, owner.parameters().ring().read(in));
        });
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return parameters()
                .ring()
                .write(owner.writeTo(FORMAT.encoder()), quotient)
                .finishWithChecksum();
    }

    @Override
    public FheParameters parameters() {
        return owner.parameters();
    }

    @Override
    EncryptedInteger encrypt(PlainInteger value) {
        return encrypt(value, RandomStream.fresh());
    }

    EncryptedInteger encrypt(PlainInteger value, RandomStream random) {
        NgsRing ring = parameters().ring();
        double[] transformed = NgsRing.transform(quotient);
        List<int[]> polynomials = new ArrayList<>();
        for (long first = 0; first < value.width(); first += DEGREE) {
            int[] c = ring.multiply(Samplers.ternary(random, DEGREE), transformed);
            int[] noise = ring.noise(random);
            for (int k = 0; k < DEGREE; k++) {
                int bit = first + k < value.width() ? value.bit((int) first + k) : 0;
                c[k] = ring.reduce(c[k] + noise[k] + 2L * ring.eighth() * bit);
            }
            polynomials.add(c);
        }
        return new EncryptedInteger(owner, new PackedBits(parameters(), polynomials, value.width()), value.signed());
    }
}
