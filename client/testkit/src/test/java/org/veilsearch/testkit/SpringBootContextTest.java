package org.veilsearch.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Bean;
import org.veilsearch.sdk.CollectionInfo;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.MasterKey;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.TenantKeys;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.starter.internal.VeilsearchAutoConfiguration;

@VeilsearchTest
@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.NONE,
        properties = {
            "veilsearch.url=${UNSET}",
            "veilsearch.keyring=${UNSET}/keyring",
            "veilsearch.ssl-bundle=production",
            "veilsearch.tenant-kms=vault://transit/{tenant}",
            "logging.level.root=off"
        })
class SpringBootContextTest extends WithUnpackagedService {
    @Test
    void theApplicationsOwnSettingsAndKeysGiveWay(
            @Autowired Veilsearch client, @Autowired TenantKeys tenants, @Autowired TestService service) {
        CollectionOptions options = CollectionOptions.of(Scheme.COMPACT);
        client.create("own", options);
        client.withMasterKey(tenants.openOrCreate("acme")).create("acme", options);
        assertThat(service.client().list()).extracting(CollectionInfo::name).containsExactly("acme", "own");
        assertThat(service.client().open("own").list().total()).isZero();
    }

    @SpringBootConfiguration
    @ImportAutoConfiguration(VeilsearchAutoConfiguration.class)
    static class Application {
        @Bean
        MasterKey production() {
            return () -> {
                throw new AssertionError("A test must not load the real key");
            };
        }
    }
}
