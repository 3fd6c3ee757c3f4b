package org.veilsearch.gateway.internal;

import java.net.InetAddress;
import org.springframework.boot.web.server.Ssl;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.stereotype.Component;
import org.veilsearch.core.VeilsearchException;

/** Stops the start, before anything listens, if documents and the token would cross a network in the clear. */
@Component
final class TlsGuard {
    TlsGuard(ServerProperties server, GatewaySettings settings) {
        InetAddress address = server.getAddress();
        boolean local = address != null && address.isLoopbackAddress();
        if (!local && !Ssl.isEnabled(server.getSsl()) && !settings.behindProxy()) {
            throw new VeilsearchException(
                    "On this address, documents and the token would cross the network in the clear;"
                            + " set server.ssl.certificate and server.ssl.certificate-private-key, or give --behind-proxy if a proxy adds TLS");
        }
    }
}
