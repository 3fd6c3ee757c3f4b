package org.veilsearch.sdk.internal.keyring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.CharBuffer;
import java.text.Normalizer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.sdk.internal.seal.SealedFormat;

/**
 * A kind of file that holds a secret under Argon2id of a passphrase.
 *
 * @param file the costs and the salt, and then the sealed content
 */
public record PassphraseSeal(Format file, SealedFormat content) {
    private static final int SALT_BYTES = 16;

    // The second recommended setting of RFC 9106. Another needs a new version, so that no file can ask for any cost.
    private static final int MEMORY_KIB = 64 << 10;
    private static final int PASSES = 3;
    private static final int LANES = 4;

    /** The same kind, whose errors give other advice. */
    public PassphraseSeal withWayOut(String advice) {
        return new PassphraseSeal(
                file.withWayOut(advice),
                new SealedFormat(content.format().withWayOut(advice), content.smallestClass()));
    }

    public byte[] seal(char[] passphrase, Consumer<Encoder> secret) {
        if (passphrase.length == 0) {
            throw new VeilsearchException("The passphrase is empty; give one that is hard to guess");
        }
        byte[] salt = SecretBytes.random(SALT_BYTES).expose();
        return file.encoder()
                .i32(MEMORY_KIB)
                .i32(PASSES)
                .raw(salt)
                .bytes(content.seal(stretch(passphrase, salt), "", secret))
                .finishWithChecksum();
    }

    /** Throws {@link WrongKeyException} with the given message if the file is intact and the passphrase is another. */
    public <T> T open(byte[] bytes, char[] passphrase, Function<Decoder, T> secret, String ifWrong) {
        return file.decodeWithChecksum(bytes, in -> {
            in.i32(MEMORY_KIB, MEMORY_KIB);
            in.i32(PASSES, PASSES);
            byte[] salt = in.raw(SALT_BYTES);
            byte[] sealed = in.bytes();
            return content.open(stretch(passphrase, salt), "", sealed, secret, () -> new WrongKeyException(ifWrong));
        });
    }

    /** The passphrase is normalised, because systems differ in how they send the same accented letter. */
    private static SecretBytes stretch(char[] passphrase, byte[] salt) {
        CharBuffer typed = CharBuffer.wrap(passphrase);
        if (typed.codePoints().anyMatch(each -> each == '\uFFFD' || Character.getType(each) == Character.SURROGATE)) {
            throw new VeilsearchException(
                    "The passphrase has characters that were not understood, and would be lost; use a UTF-8 locale, as with LC_ALL=C.UTF-8");
        }
        Argon2BytesGenerator argon2 = new Argon2BytesGenerator();
        argon2.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withVersion(Argon2Parameters.ARGON2_VERSION_13)
                .withSalt(salt)
                .withMemoryAsKB(MEMORY_KIB)
                .withIterations(PASSES)
                .withParallelism(LANES)
                .build());
        byte[] key = new byte[Primitives.KEY_BYTES];
        argon2.generateBytes(Normalizer.normalize(typed, Normalizer.Form.NFC).getBytes(UTF_8), key);
        return SecretBytes.copyOf(key);
    }
}
