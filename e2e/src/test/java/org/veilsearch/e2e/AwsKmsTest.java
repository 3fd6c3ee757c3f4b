package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Kms;

class AwsKmsTest extends KmsContract {
    private static AwsKmsMock aws;

    @BeforeAll
    static void startKms() throws IOException {
        aws = new AwsKmsMock();
    }

    @AfterAll
    static void stopKms() {
        aws.close();
    }

    @Override
    String uri(String key) {
        return "aws-kms://alias/" + key;
    }

    @Override
    Map<String, String> variables() {
        return aws.variables();
    }

    @ParameterizedTest
    @CsvSource({
        "Decrypt,AccessDeniedException,allow kms:Decrypt",
        "Encrypt,NotFoundException,check the key's name",
        "Encrypt,DisabledException,enable the key",
        "Encrypt,InvalidKeyUsageException,use a symmetric"
    })
    void aKeyThatCannotSealOrOpenSavesNothingAndSaysWhy(String action, String error, String wayOut) {
        aws.refusals.put(action + " alias/" + error, error);
        assertThatThrownBy(() -> Keyring.generate().save(folder.resolve("keyring"), kms(error)))
                .hasMessageContainingAll(error, wayOut);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anArnGivesTheRegion() {
        Kms kms = Kms.of("aws-kms://arn:aws:kms:us-east-2:111122223333:alias/one", variables()::get);
        Keyring.generate().save(folder.resolve("keyring"), kms);
        assertThat(aws.signatures).last().asString().contains("Credential=test/", "/us-east-2/kms/");
    }

    @ParameterizedTest
    @ValueSource(strings = {"aws-kms://", "aws-kms://veilsearch", "alias/one", "vault://one", "vault://transit/../one"})
    void aMalformedUriIsRefusedWithAnExample(String uri) {
        assertThatThrownBy(() -> Kms.of(uri, variables()::get)).hasMessageContainingAll("such as", "://");
    }
}
