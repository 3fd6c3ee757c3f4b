package org.veilsearch.gateway.internal;

import io.swagger.v3.oas.annotations.OpenAPIDefinition;
import io.swagger.v3.oas.annotations.enums.SecuritySchemeType;
import io.swagger.v3.oas.annotations.info.Info;
import io.swagger.v3.oas.annotations.security.SecurityRequirement;
import io.swagger.v3.oas.annotations.security.SecurityScheme;
import io.swagger.v3.oas.annotations.servers.Server;
import java.nio.file.Path;
import java.util.Map;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.web.internal.StartFailures;
import org.veilsearch.web.internal.WebServer;

/** Puts the gateway together. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(GatewaySettings.class)
@OpenAPIDefinition(
        info =
                @Info(
                        title = "Veilsearch gateway",
                        version = "1",
                        description = "Errors are RFC 9457 problem details, with a `code`."),
        servers = @Server(url = "/"),
        security = @SecurityRequirement(name = "token"))
@SecurityScheme(name = "token", type = SecuritySchemeType.HTTP, scheme = "bearer")
public class Gateway {
    static final String NAME = "veilsearch-gateway";

    private static final StartFailures FAILURES = new StartFailures(
            "gateway", "its settings", "the gateway has veilsearch.gateway.upload-size and veilsearch.gateway.hosts");

    /**
     * Starts a gateway, and returns when it answers.
     *
     * @param sending how to reach the service that an invitation names
     * @param tokenFile where it keeps the hashes of the limited tokens that it issues
     * @param settings Spring properties
     */
    public static WebServer start(
            Library library,
            ConnectionOptions sending,
            SecretBytes mainToken,
            Path tokenFile,
            Map<String, String> settings) {
        GatewayTokens tokens = new GatewayTokens(mainToken, tokenFile);
        try {
            return new WebServer(WebServer.builder(Gateway.class, NAME, settings, library, sending, tokens)
                    .run());
        } catch (RuntimeException e) {
            throw FAILURES.explain(e);
        }
    }
}
