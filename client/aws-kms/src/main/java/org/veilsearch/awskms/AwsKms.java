package org.veilsearch.awskms;

import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.sdk.Kms;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.kms.KmsClient;

/**
 * A symmetric key of AWS KMS, through a client of your own. It needs {@code kms:Decrypt}, and {@code kms:Encrypt} to save a
 * keyring. The encryption context {@code veilsearch} names the keyring's owner, for policies and for CloudTrail.
 */
public final class AwsKms implements Kms {
    private static final String CONTEXT = "veilsearch";

    private final KmsClient client;
    private final String key;

    private AwsKms(KmsClient client, String key) {
        this.client = client;
        this.key = key;
    }

    /** The key is an ARN, an id or an alias. The caller keeps the client open, and closes it. */
    public static Kms of(KmsClient client, String key) {
        return new AwsKms(client, key);
    }

    @Override
    public String uri() {
        return "aws-kms://" + key;
    }

    @Override
    public byte[] wrap(SecretBytes master, String owner) {
        return call(
                "kms:Encrypt",
                () -> client.encrypt(request -> request.keyId(key)
                                .plaintext(SdkBytes.fromByteArray(master.expose()))
                                .encryptionContext(Map.of(CONTEXT, owner)))
                        .ciphertextBlob()
                        .asByteArray());
    }

    /** The request names the key. Otherwise KMS would open a keyring that someone sealed under a key of their own. */
    @Override
    public SecretBytes unwrap(byte[] wrapped, String owner) {
        return SecretBytes.copyOf(call(
                "kms:Decrypt",
                () -> client.decrypt(request -> request.keyId(key)
                                .ciphertextBlob(SdkBytes.fromByteArray(wrapped))
                                .encryptionContext(Map.of(CONTEXT, owner)))
                        .plaintext()
                        .asByteArray()));
    }

    private byte[] call(String action, Supplier<byte[]> request) {
        try {
            return request.get();
        } catch (AwsServiceException e) {
            throw refusal(action, e);
        } catch (SdkException e) {
            throw new VeilsearchException(
                    "AWS KMS cannot be asked for %s (%s); check the credentials, the region and the network"
                            .formatted(uri(), oneLine(e.getMessage())),
                    e);
        }
    }

    private VeilsearchException refusal(String action, AwsServiceException failure) {
        String code = String.valueOf(failure.awsErrorDetails().errorCode());
        if (code.matches("InvalidCiphertextException|IncorrectKeyException")) {
            return new WrongKeyException(
                    uri() + " does not open the keyring, which another key sealed or which is another"
                            + " owner's; use the right key and file, or the recovery code. An alias may have moved to a new key");
        }
        String wayOut = switch (code) {
            case "AccessDeniedException" -> "allow " + action + " on the key, in its policy and in the caller's";
            case "NotFoundException" -> "check the key's name, account and region";
            case "DisabledException", "KMSInvalidStateException" -> "enable the key, or cancel its deletion";
            case "InvalidKeyUsageException" -> "use a symmetric encryption key";
            default ->
                failure.statusCode() >= 500 || failure.isThrottlingException()
                        ? "try again"
                        : "check the credentials and the key";
        };
        return new VeilsearchException(
                "AWS KMS refuses %s on %s (%s: %s); %s"
                        .formatted(
                                action,
                                key,
                                code,
                                oneLine(failure.awsErrorDetails().errorMessage()),
                                wayOut),
                failure);
    }

    private static String oneLine(@Nullable String message) {
        return String.valueOf(message).replaceAll("\\s+", " ");
    }
}
