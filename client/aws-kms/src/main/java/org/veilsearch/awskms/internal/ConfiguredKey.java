package org.veilsearch.awskms.internal;

import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.awskms.AwsKms;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.Kms;
import org.veilsearch.sdk.internal.address.Addresses;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.kms.KmsClient;
import software.amazon.awssdk.services.kms.KmsClientBuilder;

/**
 * A key whose client comes from AWS's usual variables, and from the AWS SDK's defaults for those that are unset. Calls are
 * rare, so each has a client of its own, and nothing is left to close.
 */
record ConfiguredKey(String key, Optional<String> regionOfArn, Function<String, @Nullable String> variables)
        implements Kms {
    private static final Duration LONGEST_CALL = Duration.ofSeconds(30);

    @Override
    public String uri() {
        return "aws-kms://" + key;
    }

    @Override
    public byte[] wrap(SecretBytes master, String owner) {
        try (KmsClient client = client()) {
            return AwsKms.of(client, key).wrap(master, owner);
        }
    }

    @Override
    public SecretBytes unwrap(byte[] wrapped, String owner) {
        try (KmsClient client = client()) {
            return AwsKms.of(client, key).unwrap(wrapped, owner);
        }
    }

    private KmsClient client() {
        KmsClientBuilder client = KmsClient.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder())
                .overrideConfiguration(calls -> calls.apiCallTimeout(LONGEST_CALL));
        regionOfArn
                .or(() -> variable("AWS_REGION"))
                .or(() -> variable("AWS_DEFAULT_REGION"))
                .map(Region::of)
                .ifPresent(client::region);
        credentials().map(StaticCredentialsProvider::create).ifPresent(client::credentialsProvider);
        variable("AWS_ENDPOINT_URL_KMS")
                .or(() -> variable("AWS_ENDPOINT_URL"))
                .map(ConfiguredKey::endpoint)
                .ifPresent(client::endpointOverride);
        try {
            return client.build();
        } catch (SdkException e) {
            throw new VeilsearchException(
                    "The AWS SDK cannot be set up for " + uri() + "; set AWS_REGION, or name the key by its ARN", e);
        }
    }

    private Optional<AwsCredentials> credentials() {
        return variable("AWS_ACCESS_KEY_ID")
                .flatMap(id -> variable("AWS_SECRET_ACCESS_KEY")
                        .map(secret -> variable("AWS_SESSION_TOKEN")
                                .<AwsCredentials>map(session -> AwsSessionCredentials.create(id, secret, session))
                                .orElseGet(() -> AwsBasicCredentials.create(id, secret))));
    }

    private static URI endpoint(String given) {
        URI address;
        try {
            address = Addresses.require(URI.create(given));
        } catch (IllegalArgumentException | VeilsearchException e) {
            throw new VeilsearchException("The endpoint of AWS KMS is not a plain URL; correct AWS_ENDPOINT_URL_KMS");
        }
        if (Addresses.isExposed(address)) {
            throw new VeilsearchException(
                    "The endpoint of AWS KMS is plain HTTP to another machine, so the network could"
                            + " read the master key; use https in AWS_ENDPOINT_URL_KMS");
        }
        return address;
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(variables.apply(name));
    }
}
