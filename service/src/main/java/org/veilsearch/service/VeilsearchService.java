package org.veilsearch.service;

import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.service.internal.ServiceApplication;
import org.veilsearch.web.internal.StartFailures;
import org.veilsearch.web.internal.WebServer;

/** A running service. */
public final class VeilsearchService implements AutoCloseable {
    private final WebServer server;

    private VeilsearchService(WebServer server) {
        this.server = server;
    }

    /**
     * Starts a service, and returns when it answers.
     *
     * @param data the folder of its catalog and blobs, which it makes if need be
     * @param settings Spring properties, such as {@code server.port}
     */
    public static VeilsearchService start(Path data, SecretBytes adminToken, Map<String, String> settings) {
        try {
            return new VeilsearchService(new WebServer(
                    ServiceApplication.builder(data, adminToken, settings).run()));
        } catch (RuntimeException e) {
            String suspects = "its settings and its data in " + data;
            throw new StartFailures("service", suspects, "check its spelling in the operations manual").explain(e);
        }
    }

    /** Where it listens. */
    public URI address() {
        return server.address();
    }

    /** Lets running requests finish, and stops. */
    @Override
    public void close() {
        server.close();
    }
}
