package org.veilsearch.service;

import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.springframework.context.ConfigurableApplicationContext;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.service.internal.ServiceApplication;
import org.veilsearch.service.internal.StartFailures;

/** A running service. */
public final class VeilsearchService implements AutoCloseable {
    private final ConfigurableApplicationContext context;

    private VeilsearchService(ConfigurableApplicationContext context) {
        this.context = context;
    }

    /**
     * Starts a service, and returns when it answers.
     *
     * @param data the folder of its catalog and blobs, which it makes if need be
     * @param settings Spring properties, such as {@code server.port}
     */
    public static VeilsearchService start(Path data, SecretBytes adminToken, Map<String, String> settings) {
        try {
            return new VeilsearchService(
                    ServiceApplication.builder(data, adminToken, settings).run());
        } catch (RuntimeException e) {
            throw StartFailures.explain(e, data);
        }
    }

    /** Where it listens. */
    public URI address() {
        return ServiceApplication.address(context);
    }

    /** Lets running requests finish, and stops. */
    @Override
    public void close() {
        context.close();
    }
}
