package org.veilsearch.starter.internal;

import java.io.File;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The settings of the client.
 *
 * @param enabled Whether to make the client.
 * @param url Address of the service.
 * @param token Token for the service.
 * @param tokenFile File with the token, in place of the token itself. It is read again before each request.
 * @param keyring Keyring file. Not needed if the application has a MasterKey bean.
 * @param passphrase Passphrase of the keyring.
 * @param kms Key of AWS KMS or Vault that seals the keyring in place of a passphrase, such as vault://transit/veilsearch.
 * @param tenantKms Key that seals the tenants' keyrings, in which {tenant} stands for a tenant's name. It makes a TenantKeys bean.
 * @param tenantFolder Lasting folder of the tenants' keyrings. Not needed if the application has a KeyringStore bean.
 * @param stateFolder Folder for the sealed cache, and for the notes by which a rollback is noticed. Unless set,
 *     VEILSEARCH_HOME or ~/.veilsearch.
 * @param cacheSize Disk that the sealed cache may take, for all collections together. Unless set, 20GB.
 * @param connectTimeout How long to wait for a connection.
 * @param readTimeout How long the service may stay silent.
 * @param attempts How often to make a request whose connection breaks. Unless set, it is repeated for a minute.
 * @param allowPlainHttp Whether to allow HTTP without TLS to another machine.
 * @param sslBundle SSL bundle whose certificates to trust in place of the JVM's.
 * @param memory Heap to spend on the keys of collections and the opened pages of their indexes. Unless set, a quarter of it.
 * @param checkOnStart Whether to stop the application if the service refuses the token, or has collections of which the
 *     master key opens none.
 * @param acceptRollback Whether to trust an older state. Set it for one run after the service was restored.
 */
@ConfigurationProperties("veilsearch")
public record VeilsearchProperties(
        @DefaultValue("true") boolean enabled,
        @Nullable URI url,
        @Nullable String token,
        @Nullable String tokenFile,
        @Nullable File keyring,
        @Nullable String passphrase,
        @Nullable String kms,
        @Nullable String tenantKms,
        @Nullable File tenantFolder,
        @Nullable File stateFolder,
        @Nullable DataSize cacheSize,
        @DefaultValue("10s") Duration connectTimeout,
        @DefaultValue("10m") Duration readTimeout,
        @Nullable Integer attempts,
        @DefaultValue("false") boolean allowPlainHttp,
        @Nullable String sslBundle,
        @Nullable DataSize memory,
        @DefaultValue("true") boolean checkOnStart,
        @DefaultValue("false") boolean acceptRollback) {
    @Override
    public String toString() {
        return "VeilsearchProperties[" + url + "]";
    }
}
