package org.veilsearch.fhe;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;

/**
 * The secret key, which encrypts and decrypts.
 *
 * <pre>{@code
 * ClientKey client = ClientKey.generate(FheParameters.F);
 * EvaluationKey server = client.generateEvaluationKey();       // for whoever computes
 * EncryptedBit result = server.nand(client.encrypt(true), client.encrypt(false));
 * boolean bit = client.decrypt(result);
 * }</pre>
 *
 * <p>Security is against chosen plaintexts only. A party that can have ciphertexts of its own making decrypted, and
 * learns the results or whether decryption failed, can recover this key.
 */
public final class ClientKey {
    static final Format FORMAT = new Format("FHSK", 1, "FHE secret key");

    private final SecretBytes seed;
    private final Owner owner;
    private final BaseSecret secret;

    ClientKey(FheParameters parameters, SecretBytes seed) {
        SecretBytes root = Primitives.deriveKey(
                seed, "fhe key", parameters.writeTo(new Encoder()).finish());
        this.seed = seed;
        this.owner = new Owner(parameters, KeyId.of(root));
        this.secret = BaseSecret.generate(parameters, RandomStream.keyed(Primitives.deriveKey(root, "fhe secret")));
    }

    /** Draws a new key. */
    public static ClientKey generate(FheParameters parameters) {
        return new ClientKey(parameters, SecretBytes.random(Primitives.KEY_BYTES));
    }

    /** Reads what {@link #encode} wrote. */
    public static ClientKey decode(SecretBytes encoded) {
        byte[] bytes = encoded.expose();
        if (EvaluationKey.FORMAT.isKindOf(bytes)) {
            throw new VeilsearchException("This is an evaluation key, which only computes; use the secret key");
        }
        return FORMAT.decodeWithChecksum(bytes, in -> new ClientKey(FheParameters.read(in), in.secret()));
    }

    /** The bytes to store. They are not encrypted. */
    public SecretBytes encode() {
        return parameters().writeTo(FORMAT.encoder()).secret(seed).finishSecret();
    }

    /** The parameter set. */
    public FheParameters parameters() {
        return owner.parameters();
    }

    /** A new key that computes on this key's ciphertexts. Make one and keep it: each publishes more samples. */
    public EvaluationKey generateEvaluationKey() {
        return EvaluationKey.generate(owner, secret, NgsKey.generate(), RandomStream.fresh());
    }

    /** Encrypts one bit. */
    public EncryptedBit encrypt(boolean bit) {
        return encrypt(Integer.signum(Boolean.compare(bit, false)), 1).bit(0);
    }

    /** Encrypts a value from 0 to 2^width - 1. */
    public EncryptedInteger encrypt(long value, int width) {
        EncryptedInteger.requireFit(value, width);
        return encryptBits(width, i -> (int) (value >>> Math.min(i, Long.SIZE - 1)));
    }

    /** Encrypts a value from 0 to 2^width - 1. The time can show the length of a {@code BigInteger}. */
    public EncryptedInteger encrypt(BigInteger value, int width) {
        EncryptedInteger.requireFit(value, width);
        byte[] given = value.toByteArray();
        byte[] bigEndian = new byte[width / Byte.SIZE + 1];
        System.arraycopy(given, 0, bigEndian, bigEndian.length - given.length, given.length);
        return encryptBits(width, i -> bigEndian[bigEndian.length - 1 - i / Byte.SIZE] >> (i % Byte.SIZE));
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
     * The value.
     *
     * @throws DamagedDataException if a ciphertext hides neither 0 nor 1
     */
    public BigInteger decrypt(EncryptedInteger value) {
        List<int[]> vectors = value.vectorsFor(owner);
        byte[] bigEndian = new byte[vectors.size() / Byte.SIZE + 1];
        for (int i = 0; i < vectors.size(); i++) {
            bigEndian[bigEndian.length - 1 - i / Byte.SIZE] |= (byte) (decrypt(vectors.get(i)) << (i % Byte.SIZE));
        }
        return new BigInteger(bigEndian);
    }

    Owner owner() {
        return owner;
    }

    BaseSecret secret() {
        return secret;
    }

    /** Only the lowest bit of each number counts. */
    private EncryptedInteger encryptBits(int width, IntUnaryOperator bitAt) {
        int[] phases = new int[width];
        Arrays.setAll(
                phases, i -> -(bitAt.applyAsInt(i) & 1) & (2 * owner.space().eighth()));
        return new EncryptedInteger(owner, Arrays.asList(secret.encrypt(phases, RandomStream.fresh())));
    }

    private int decrypt(int[] vector) {
        int quarter = owner.space().q().nearestQuarter(secret.phase(vector));
        if (quarter > 1) {
            throw new DamagedDataException(
                    "A ciphertext hides neither 0 nor 1: it or the evaluation key was altered; compute it again");
        }
        return quarter;
    }
}
