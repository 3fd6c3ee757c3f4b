package org.veilsearch.sdk.internal.http;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnvironmentProxyTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "socks5://ann:hush@proxy",
                "http://ann:a@hush/b@proxy",
                "ann:1?hush@proxy",
                "http://ann:#hush@proxy"
            })
    void aProxyThatWouldBeMisreadIsRefusedWithoutItsPassword(String proxy) {
        assertThatThrownBy(() ->
                        EnvironmentProxy.of(URI.create("https://search.corp.invalid"), Map.of("HTTPS_PROXY", proxy)))
                .hasMessageContainingAll("HTTPS_PROXY is not", "%2F")
                .hasMessageNotContaining("hush");
    }
}
