package org.veilsearch.starter.internal;

import static org.veilsearch.starter.internal.WrongSettingException.required;

import java.io.File;
import java.util.function.Function;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.env.Environment;
import org.springframework.util.StringUtils;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.KeyringStore;
import org.veilsearch.sdk.Kms;
import org.veilsearch.sdk.TenantKeys;

/** Opens the keyrings that the properties name. A KMS's variables, such as VAULT_ADDR, can be properties too. */
record ConfiguredKeys(VeilsearchProperties settings, Environment environment, ObjectProvider<Kms> kmsBean) {
    Keyring openKeyring() {
        File file = required(
                settings.keyring(), "keyring", "the file that `veilsearch keygen` made, or declare a MasterKey bean");
        Kms kms = StringUtils.hasText(settings.kms())
                ? kms("kms", required(settings.kms(), "kms", "the key that seals the keyring"))
                : kmsBean.getIfAvailable();
        if (kms != null) {
            try {
                return Keyring.open(file.toPath(), kms);
            } catch (VeilsearchException e) {
                throw new WrongSettingException(
                        String.valueOf(e.getMessage()), "Check veilsearch.kms, its variables and veilsearch.keyring");
            }
        }
        String passphrase =
                required(settings.passphrase(), "passphrase", "the keyring's passphrase, or set veilsearch.kms");
        try {
            return Keyring.open(file.toPath(), passphrase.toCharArray());
        } catch (WrongKeyException e) {
            throw new WrongSettingException(
                    "The passphrase does not open the keyring " + file,
                    "Set veilsearch.passphrase to that keyring's, or veilsearch.kms if a KMS key seals it");
        } catch (VeilsearchException e) {
            throw new WrongSettingException(
                    String.valueOf(e.getMessage()), "Set veilsearch.keyring to the file that `veilsearch keygen` made");
        }
    }

    TenantKeys ofTenants(ObjectProvider<KeyringStore> store) {
        String template = required(settings.tenantKms(), "tenant-kms", "a key such as vault://transit/{tenant}");
        Function<String, Kms> kmsOfTenant = tenant -> kms("tenant-kms", template.replace("{tenant}", tenant));
        // A malformed URI is to stop the application, and not its first request.
        kms("tenant-kms", template.replace("{tenant}", "tenant"));
        return TenantKeys.of(store.getIfAvailable(this::tenantFolder), kmsOfTenant);
    }

    private KeyringStore tenantFolder() {
        String what = "a folder that lasts and that all replicas share, or declare a KeyringStore bean";
        try {
            return KeyringStore.inFolder(
                    required(settings.tenantFolder(), "tenant-folder", what).toPath());
        } catch (VeilsearchException e) {
            throw new WrongSettingException(String.valueOf(e.getMessage()), "Set veilsearch.tenant-folder to " + what);
        }
    }

    private Kms kms(String property, String uri) {
        try {
            return Kms.of(uri, environment::getProperty);
        } catch (VeilsearchException e) {
            throw new WrongSettingException(
                    String.valueOf(e.getMessage()), "Set veilsearch." + property + " to a key's URI");
        }
    }
}
