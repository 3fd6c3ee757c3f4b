package org.veilsearch.sdk;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.sdk.internal.keyring.WrappedMaster;

/**
 * A keyring for each tenant, sealed by a {@link Kms} and bound to the tenant's name. Thread-safe.
 *
 * <pre>{@code
 * TenantKeys tenants = TenantKeys.of(KeyringStore.inFolder(folder), tenant -> Kms.of("vault://transit/" + tenant));
 * client.withMasterKey(tenants.openOrCreate("acme")).openOrCreate("acme-notes", options);
 * }</pre>
 */
public final class TenantKeys {
    /** In lower case only, since some file systems and databases would take two spellings for one tenant. */
    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_-]{0,63}");

    /** A tenant whose KMS key is disabled is locked out after this time. */
    private static final Duration KEPT_FOR = Duration.ofMinutes(5);

    private static final int MOST_KEPT = 100_000;

    private final KeyringStore store;
    private final Function<String, Kms> kmsOfTenant;
    private final Cache<String, Keyring> opened = Caffeine.newBuilder()
            .executor(Runnable::run)
            .expireAfterWrite(KEPT_FOR)
            .maximumSize(MOST_KEPT)
            .build();

    private TenantKeys(KeyringStore store, Function<String, Kms> kmsOfTenant) {
        this.store = store;
        this.kmsOfTenant = kmsOfTenant;
    }

    /** The function gives the KMS key for a tenant's name: one of its own, or the same for all. */
    public static TenantKeys of(KeyringStore store, Function<String, Kms> kmsOfTenant) {
        return new TenantKeys(store, kmsOfTenant);
    }

    /** The tenant's keyring. It stays in memory for five minutes, so call this for each request, and keep no copy. */
    public Keyring open(String tenant) {
        return opened.get(requireName(tenant), unused -> stored(tenant).orElseThrow(() -> absent(tenant)));
    }

    /** As {@link #open}, and first makes a keyring if the tenant has none. */
    public Keyring openOrCreate(String tenant) {
        return opened.get(
                requireName(tenant),
                unused -> stored(tenant)
                        .or(() -> {
                            store.putIfAbsent(
                                    tenant, Keyring.generate().wrap(kmsOfTenant.apply(tenant), owner(tenant)));
                            return stored(tenant);
                        })
                        .orElseThrow(() -> absent(tenant)));
    }

    /** Stores a keyring for a tenant that has none: one from a recovery code, or the one that has its collections already. */
    public void put(String tenant, Keyring keyring) {
        store.putIfAbsent(requireName(tenant), keyring.wrap(kmsOfTenant.apply(tenant), owner(tenant)));
        opened.invalidate(tenant);
        if (!open(tenant).load().equals(keyring.load())) {
            throw new WrongKeyException("The tenant '" + tenant
                    + "' has another keyring, and its collections need it; use it, or move it away first");
        }
    }

    static String requireName(String tenant) {
        if (!NAME.matcher(tenant).matches()) {
            throw new IllegalArgumentException("A tenant's name has up to 64 lower-case ASCII letters, digits, hyphens"
                    + " and underscores, and starts with a letter or digit");
        }
        return tenant;
    }

    private Optional<Keyring> stored(String tenant) {
        return store.find(tenant)
                .map(bytes -> WrappedMaster.decode(bytes, "restore that of '" + tenant + "' from a backup")
                        .orElseThrow(() -> new WrongKeyException("A passphrase seals the keyring of '" + tenant
                                + "'; move it away, open it, and give it to TenantKeys.put")))
                .map(wrapped -> Keyring.unwrap(wrapped, kmsOfTenant.apply(tenant), owner(tenant)));
    }

    private static String owner(String tenant) {
        return "tenant:" + tenant;
    }

    private static VeilsearchException absent(String tenant) {
        return new VeilsearchException("The store has no keyring of the tenant '" + tenant
                + "'; restore it from a backup or, for a new tenant, call openOrCreate");
    }
}
