package org.veilsearch.fhe;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;

/**
 * The secret key, which encrypts and decrypts.
 *
 * <pre>{@code
 * ClientKey client = ClientKey.generate(FheParameters.G);
 * EvaluationKey server = client.generateEvaluationKey();       // for whoever computes
 * EncryptedBit result = server.nand(client.encrypt(true), client.encrypt(false));
 * boolean bit = client.decrypt(result);
 * }</pre>
 *
 * <p>Security is against chosen plaintexts only. A party that can have ciphertexts of its own making decrypted, and
 * learns the results or whether decryption failed, can recover this key.
 */
public final class ClientKey extends EncryptionKey {
    static final Format FORMAT = new Format("FHSK", 1, "FHE secret key");

    private final SecretBytes seed;
    private final Owner owner;
    private final BaseSecret secret;

    /** Only where bits rest under the ring's secret. In the other sets each evaluation key has its own. */
    private final @Nullable RingHalf ringHalf;

    ClientKey(FheParameters parameters, SecretBytes seed) {
        SecretBytes root = Primitives.deriveKey(
                seed, "fhe key", parameters.writeTo(new Encoder()).finish());
        this.seed = seed;
        this.owner = new Owner(parameters, KeyId.of(root));
        this.secret = BaseSecret.generate(parameters, RandomStream.keyed(Primitives.deriveKey(root, "fhe secret")));
        this.ringHalf = parameters.hasPublicKey() ? RingHalf.of(owner, root) : null;
    }

    /** Draws a new key. */
    public static ClientKey generate(FheParameters parameters) {
        return new ClientKey(parameters, SecretBytes.random(Primitives.KEY_BYTES));
    }

    /** Reads what {@link #encode} wrote. */
    public static ClientKey decode(SecretBytes encoded) {
        byte[] bytes = encoded.expose();
        KeyKind.SECRET.refuseOthers(bytes);
        return FORMAT.decodeWithChecksum(bytes, in -> new ClientKey(FheParameters.read(in), in.secret()));
    }

    /** The bytes to store. They are not encrypted. */
    public SecretBytes encode() {
        return parameters().writeTo(FORMAT.encoder()).secret(seed).finishSecret();
    }

    @Override
    public FheParameters parameters() {
        return owner.parameters();
    }

    /** A new key that computes on this key's ciphertexts. Make one and keep it: each publishes more samples. */
    public EvaluationKey generateEvaluationKey() {
        RingSecret ring =
                ringHalf == null ? new RingSecret(parameters().ring(), RandomStream.fresh()) : ringHalf.secret();
        return EvaluationKey.generate(owner, secret, ring, RandomStream.fresh());
    }

    /**
     * The key with which anyone can encrypt for this one. It is the same each time.
     *
     * @throws UnsupportedOperationException unless the set is G
     */
    public FhePublicKey publicKey() {
        return ringHalf().publicKey();
    }

    /**
     * The bit.
     *
     * @throws DamagedDataException if the ciphertext hides neither 0 nor 1
     */
    public boolean decrypt(EncryptedBit bit) {
        return decrypt(bit.vectorFor(owner)) == 1;
    }

    /**
     * The value, which is negative only if the integer is signed.
     *
     * @throws DamagedDataException if a ciphertext hides neither 0 nor 1
     */
    public BigInteger decrypt(EncryptedInteger value) {
        List<int[]> vectors = value.vectorsFor(owner);
        byte[] bigEndian = new byte[vectors.size() / Byte.SIZE + 1];
        for (int i = 0, bit = 0; i / Byte.SIZE < bigEndian.length; i++) {
            bit = i < vectors.size() ? decrypt(vectors.get(i)) : value.isSigned() ? bit : 0;
            bigEndian[bigEndian.length - 1 - i / Byte.SIZE] |= (byte) (bit << (i % Byte.SIZE));
        }
        return new BigInteger(bigEndian);
    }

    Owner owner() {
        return owner;
    }

    BaseSecret secret() {
        return secret;
    }

    RingHalf ringHalf() {
        if (ringHalf == null) {
            throw new UnsupportedOperationException("Set " + parameters() + " has no public key; make a key of set G");
        }
        return ringHalf;
    }

    @Override
    EncryptedInteger encrypt(PlainInteger value) {
        return encrypt(value, RandomStream.fresh());
    }

    /** Set G encrypts with its public key, which publishes no further sample g/f. */
    EncryptedInteger encrypt(PlainInteger value, RandomStream random) {
        if (ringHalf != null) {
            return ringHalf.publicKey().encrypt(value, random);
        }
        int[] phases = new int[value.width()];
        Arrays.setAll(phases, i -> -value.bit(i) & (2 * owner.space().eighth()));
        return new EncryptedInteger(owner, Arrays.asList(secret.encrypt(phases, random)), value.signed());
    }

    /** Of a bit, in [0, q). */
    int phase(int[] vector) {
        return ringHalf == null
                ? secret.phase(vector)
                : owner.space().reduce(vector[NgsRing.DEGREE] - BaseSecret.dot(ringHalf.weights(), vector));
    }

    private int decrypt(int[] vector) {
        int quarter = owner.space().q().nearestQuarter(phase(vector));
        if (quarter > 1) {
            throw new DamagedDataException(
                    "A ciphertext hides neither 0 nor 1: it or the evaluation key was altered; compute it again");
        }
        return quarter;
    }

    /** The ring's secret, the same as a vector, and its public key. */
    record RingHalf(RingSecret secret, int[] weights, FhePublicKey publicKey) {
        static RingHalf of(Owner owner, SecretBytes root) {
            RandomStream random = RandomStream.keyed(Primitives.deriveKey(root, "fhe ring secret"));
            RingSecret secret = new RingSecret(owner.parameters().ring(), random);
            return new RingHalf(
                    secret, secret.extractionWeights(true), new FhePublicKey(owner, secret.encryptConstant(0, random)));
        }
    }
}
