package org.veilsearch.gateway.internal;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The gateway's own settings.
 *
 * @param hosts the names, beside this machine's own, under which it may be reached, each with the port of a proxy that has an unusual one
 * @param uploadSize the limit on a whole multipart request
 * @param behindProxy whether a proxy adds TLS, so that it may listen on another address without
 */
@ConfigurationProperties(prefix = "veilsearch.gateway", ignoreUnknownFields = false)
record GatewaySettings(
        @DefaultValue List<String> hosts,
        @DefaultValue("4GB") DataSize uploadSize,
        @DefaultValue("false") boolean behindProxy) {}
