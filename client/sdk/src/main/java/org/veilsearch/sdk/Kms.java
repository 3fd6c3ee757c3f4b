package org.veilsearch.sdk;

import java.util.ServiceLoader;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;

/**
 * A key that stays in a key management service, and seals a {@link Keyring} in place of a passphrase. {@link #of} gives
 * one of AWS KMS or of Vault's transit engine, and you can implement it for another service.
 *
 * <pre>{@code
 * Kms kms = Kms.of("vault://transit/veilsearch");
 * Keyring.generate().save(file, kms);
 * Veilsearch.builder(address, token).masterKey(Keyring.open(file, kms));
 * }</pre>
 */
public interface Kms {
    /**
     * The key that a URI names: {@code vault://MOUNT/KEY}, or {@code aws-kms://} with a key's ARN, id or alias, which needs
     * {@code veilsearch-aws-kms}. The service's own environment variables say how to reach it. This makes no request.
     */
    static Kms of(String uri) {
        return of(uri, System::getenv);
    }

    /** As {@link #of(String)}, with other values for the variables. They are read at each use, so a token can be renewed. */
    static Kms of(String uri, Function<String, @Nullable String> variables) {
        String given = uri.strip();
        for (Connector connector : ServiceLoader.load(Connector.class, Kms.class.getClassLoader())) {
            String prefix = connector.scheme() + "://";
            if (given.startsWith(prefix)) {
                return connector.connect(given.substring(prefix.length()), name -> {
                    String value = variables.apply(name);
                    return value == null || value.isBlank() ? null : value.strip();
                });
            }
        }
        throw new VeilsearchException(
                given.startsWith("aws-kms://")
                        ? "AWS KMS needs another library; add the dependency org.veilsearch:veilsearch-aws-kms"
                        : "The KMS key's URI is not understood; give one such as aws-kms://alias/NAME or vault://transit/NAME");
    }

    /** Names the key in a keyring's file and in messages. It is no secret. */
    String uri();

    /**
     * Encrypts a master key with authenticated, symmetric encryption.
     *
     * @param owner names whose key it is. It is no secret, and {@link #unwrap} must fail for any other
     */
    byte[] wrap(SecretBytes master, String owner);

    /** Recovers a master key. What another key wrapped is a {@link org.veilsearch.core.WrongKeyException}. */
    SecretBytes unwrap(byte[] wrapped, String owner);

    /** Makes the keys of one scheme of URIs. {@link #of} finds it as a {@link ServiceLoader} service. */
    interface Connector {
        /** Such as {@code vault}. */
        String scheme();

        /** The key is the URI without its scheme and slashes. A variable that is unset or blank is null. */
        Kms connect(String key, Function<String, @Nullable String> variables);
    }
}
