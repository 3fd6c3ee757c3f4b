package org.veilsearch.testkit;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.KeyringStore;
import org.veilsearch.sdk.Kms;
import org.veilsearch.sdk.TenantKeys;

/** Stands in for a KMS and for the store of tenants' keyrings. It seals nothing, since nothing leaves the memory. */
final class ThrowawayKeys implements Kms, KeyringStore {
    private final Map<String, byte[]> keyrings = new ConcurrentHashMap<>();

    private ThrowawayKeys() {}

    static TenantKeys forTenants() {
        ThrowawayKeys keys = new ThrowawayKeys();
        return TenantKeys.of(keys, tenant -> keys);
    }

    @Override
    public String uri() {
        return "throwaway";
    }

    @Override
    public byte[] wrap(SecretBytes master, String owner) {
        return master.expose();
    }

    @Override
    public SecretBytes unwrap(byte[] wrapped, String owner) {
        return SecretBytes.copyOf(wrapped);
    }

    @Override
    public Optional<byte[]> find(String tenant) {
        return Optional.ofNullable(keyrings.get(tenant));
    }

    @Override
    public void putIfAbsent(String tenant, byte[] sealed) {
        keyrings.putIfAbsent(tenant, sealed);
    }
}
