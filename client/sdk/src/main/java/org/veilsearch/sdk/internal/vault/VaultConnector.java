package org.veilsearch.sdk.internal.vault;

import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.Kms;

/** Reads {@code vault://MOUNT/KEY}. The server's address comes only from the variables, as for Vault's own command. */
public final class VaultConnector implements Kms.Connector {
    private static final Pattern KEY = Pattern.compile("(\\w[\\w.-]*(?:/\\w[\\w.-]*){0,15})/(\\w[\\w.-]*)");

    @Override
    public String scheme() {
        return "vault";
    }

    @Override
    public Kms connect(String key, Function<String, @Nullable String> variables) {
        Matcher parts = KEY.matcher(key);
        if (!parts.matches()) {
            throw new VeilsearchException("A key of Vault is its engine's path and its name, such as"
                    + " vault://transit/veilsearch; give that, and put the server's address in VAULT_ADDR");
        }
        return new TransitKey(parts.group(1), parts.group(2), new VaultSettings(variables));
    }
}
