package org.veilsearch.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.Veilsearch;

@VeilsearchTest
class PlainJunitTest extends WithUnpackagedService {
    private final TestService service;

    PlainJunitTest(TestService service) {
        this.service = service;
    }

    @Test
    void aTestGetsAClientAndCanMakeAnother(Veilsearch client) {
        client.create("notes", CollectionOptions.of(Scheme.COMPACT)).add(Document.ofText("a", "gas"));
        try (Veilsearch second = service.builder().build()) {
            assertThat(second.open("notes").search("gas").total()).isOne();
        }
    }

    @Nested
    class Within {
        @Test
        void aNestedClassHasTheSameService(TestService given) {
            assertThat(given).isSameAs(service);
        }
    }

    @AfterAll
    static void closingEndsTheServiceAndDeletesItsFiles(TestService service) {
        try (Veilsearch client = service.builder()
                .adjustConnection(options -> options.withAttempts(1))
                .build()) {
            client.ping();
            service.close();
            assertThatThrownBy(client::ping).hasMessageContaining("does not answer");
        }
        assertThat(service.stateFolder().getParent()).doesNotExist();
    }
}
