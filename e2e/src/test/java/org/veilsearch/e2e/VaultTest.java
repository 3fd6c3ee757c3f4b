package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Kms;
import org.veilsearch.testing.Checkout;

class VaultTest extends KmsContract {
    private static VaultServer vault;

    @BeforeAll
    static void startVault(@TempDir Path folder) throws IOException {
        vault = new VaultServer(folder);
    }

    @AfterAll
    static void stopVault() {
        if (vault != null) {
            vault.close();
        }
    }

    @Override
    String uri(String key) {
        return "vault://transit/" + key;
    }

    /** The administrator's token makes a key when it first encrypts with it. */
    @Override
    Map<String, String> variables() {
        return vault.variables;
    }

    @Test
    void theManualsPolicyIsEnoughAndAKeyCanBeRotated() throws IOException {
        vault.run("write", "transit/keys/veilsearch", "derived=true");
        vault.run(
                "policy",
                "write",
                "manual",
                write("policy", Checkout.samples("docs/kms.md", "hcl").get(0)).toString());
        write(".vault-token", vault.run("token", "create", "-policy=manual", "-field=token") + "\n");
        Map<String, String> limited = with("VAULT_TOKEN", "");
        limited.put("HOME", folder.toString());
        Kms kms = Kms.of(uri("veilsearch"), limited::get);
        Path file = folder.resolve("keyring");
        Path copy = folder.resolve("copy");
        rig.keyring.save(file, kms);
        Files.copy(file, copy);

        vault.run("write", "-f", "transit/keys/veilsearch/rotate");
        Keyring.reseal(file, kms, kms);
        vault.run("write", "transit/keys/veilsearch/config", "min_decryption_version=2");
        assertThat(Keyring.open(file, kms).load()).isEqualTo(rig.keyring.load());
        assertThatThrownBy(() -> Keyring.open(copy, kms)).hasMessageContaining("older versions");
        assertThatThrownBy(() -> Keyring.open(file, Kms.of(uri("one"), limited::get)))
                .hasMessageContainingAll("transit/decrypt/one", "permission denied", "policy");
    }

    @Test
    void aKeyWithWhichAnyoneCouldSealIsRefused() throws IOException {
        vault.run("write", "transit/keys/public", "type=rsa-2048");
        assertThatThrownBy(() -> rig.keyring.save(folder.resolve("keyring"), kms("public")))
                .hasMessageContaining("aes256-gcm96");
    }

    @ParameterizedTest
    @CsvSource({
        "VAULT_ADDR,'',VAULT_ADDR is unset",
        "VAULT_TOKEN,'',set VAULT_TOKEN",
        "VAULT_TOKEN,wrong,give a current token",
        "VAULT_CACERT,'',for a private certificate",
        "VAULT_CACERT,absent,set VAULT_CACERT"
    })
    void aWrongVariableIsNamed(String variable, String value, String wayOut) {
        Kms kms = Kms.of(uri("one"), with(variable, value)::get);
        assertThatThrownBy(() -> rig.keyring.save(folder.resolve("keyring"), kms))
                .isInstanceOf(VeilsearchException.class)
                .hasMessageContaining(wayOut);
    }

    @Test
    void anEngineThatIsNotThereIsNamed() {
        assertThatThrownBy(() ->
                        rig.keyring.save(folder.resolve("keyring"), Kms.of("vault://team/keys/one", variables()::get)))
                .hasMessageContaining("enabled at 'team/keys'");
    }

    private Map<String, String> with(String variable, String value) {
        Map<String, String> changed = new HashMap<>(variables());
        changed.put(variable, value);
        return changed;
    }
}
