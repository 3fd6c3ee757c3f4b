package org.veilsearch.e2e;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Tests that share a service, and a user's {@code veilsearch gateway} in front of it. */
abstract class WithGateway extends WithRig {
    static final String TOKEN = "gateway-token-of-the-tests";
    static Shell user;
    static Shell.Server gateway;

    @BeforeAll
    static void startGateway(@TempDir Path home) {
        user = new Shell(home, rig.tap.address()).with("VEILSEARCH_GATEWAY_TOKEN", TOKEN);
        user.succeed("keygen");
        gateway = user.start(
                "gateway", "--port", 0, "--host", "search.example.org", "--set", "veilsearch.gateway.upload-size=8MB");
    }

    @AfterAll
    static void stopGateway() {
        gateway.close();
    }
}
