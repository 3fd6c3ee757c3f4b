package org.veilsearch.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.nio.file.Path;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.TenantKeys;
import org.veilsearch.sdk.Veilsearch;

/**
 * A real service on a free port of this machine, with a new keyring. It runs in a process of its own, so it shares no
 * library and no setting with the application. Closing it deletes all that it stored.
 */
public final class TestService implements AutoCloseable {
    private final String token = Ids.newToken();
    private final Keyring keyring = Keyring.generate();
    private final TenantKeys tenantKeys = ThrowawayKeys.forTenants();
    private final ServiceProcess process = ServiceProcess.start(token);
    private final Veilsearch client = builder().build();

    private TestService() {}

    /** Starts one, and returns when it answers. {@link VeilsearchTest} does this for you. */
    public static TestService start() {
        return new TestService();
    }

    /** Where it listens. */
    public URI address() {
        return process.address();
    }

    /** Its admin token. */
    public SecretBytes token() {
        return SecretBytes.copyOf(token.getBytes(UTF_8));
    }

    /** The keyring of its {@link #client}. */
    public Keyring keyring() {
        return keyring;
    }

    /** Keyrings for tenants, which are only in memory and need no KMS. */
    public TenantKeys tenantKeys() {
        return tenantKeys;
    }

    /** A client, which is closed with the service. */
    public Veilsearch client() {
        return client;
    }

    /** Starts another client with the same token and keyring, as on a second device. */
    public Veilsearch.Builder builder() {
        return Veilsearch.builder(address(), token).masterKey(keyring).temporaryState();
    }

    @Override
    public void close() {
        client.close();
        process.close();
    }

    Path stateFolder() {
        return process.folder().resolve("client");
    }
}
