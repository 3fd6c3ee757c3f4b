package org.veilsearch.sdk.internal.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.internal.address.Addresses;
import org.veilsearch.sdk.internal.address.BearerTokens;

/** How to reach Vault, from the variables that its own command reads. */
record VaultSettings(Function<String, @Nullable String> variables) {
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

    URI address() {
        URI address;
        try {
            address = Addresses.require(URI.create(variable("VAULT_ADDR").orElse("")));
        } catch (IllegalArgumentException | VeilsearchException e) {
            throw new VeilsearchException(
                    "VAULT_ADDR is unset, or not a plain URL; set it to one such as https://vault.example.org:8200");
        }
        if (Addresses.isExposed(address)) {
            throw new VeilsearchException(
                    "VAULT_ADDR is plain HTTP to another machine, so the network could read the master key; use https");
        }
        return address;
    }

    /** `vault login` leaves its token in the home folder, and so can Vault's agent. */
    String token() {
        return BearerTokens.text(variable("VAULT_TOKEN")
                .map(token -> SecretBytes.copyOf(token.getBytes(UTF_8)))
                .or(() -> variable("HOME")
                        .map(home -> Path.of(home, ".vault-token"))
                        .filter(Files::exists)
                        .map(file -> BearerTokens.inFile(file).get()))
                .orElseThrow(() ->
                        new VeilsearchException("There is no token for Vault; set VAULT_TOKEN, or run `vault login`")));
    }

    Optional<String> namespace() {
        return variable("VAULT_NAMESPACE");
    }

    ConnectionOptions connection() {
        ConnectionOptions options = ConnectionOptions.defaults().withReadTimeout(LONGEST_SILENCE);
        return variable("VAULT_CACERT")
                .map(file -> options.withSslContext(trusting(Path.of(file))))
                .orElse(options);
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(variables.apply(name));
    }

    private static SSLContext trusting(Path certificates) {
        try (InputStream in = Files.newInputStream(certificates)) {
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                trusted.setCertificateEntry("certificate " + trusted.size(), each);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(trusted);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (IOException | GeneralSecurityException e) {
            throw new VeilsearchException(
                    "No certificates can be read from " + certificates + "; set VAULT_CACERT to a file of them in PEM",
                    e);
        }
    }
}
