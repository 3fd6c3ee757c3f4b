package org.veilsearch.sdk.internal.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.sdk.Kms;
import org.veilsearch.sdk.internal.http.Json;
import org.veilsearch.sdk.internal.http.JsonPost;

/** One key of a transit engine. Its two calls are made directly, since Vault's Java libraries tie an application to one Spring. */
record TransitKey(String mount, String name, VaultSettings settings) implements Kms {
    @Override
    public String uri() {
        return "vault://" + mount + "/" + name;
    }

    @Override
    public byte[] wrap(SecretBytes master, String owner) {
        return call("encrypt", "plaintext", master.expose(), owner, Encrypted.class)
                .data
                .ciphertext
                .getBytes(UTF_8);
    }

    @Override
    public SecretBytes unwrap(byte[] wrapped, String owner) {
        return SecretBytes.copyOf(
                call("decrypt", "ciphertext", new String(wrapped, UTF_8), owner, Decrypted.class).data.plaintext);
    }

    /** Every key checks the associated data. A key with derivation needs the context too, and others ignore it. */
    private <T> T call(String operation, String field, Object value, String owner, Class<T> answerType) {
        URI address = settings.address();
        String path = mount + "/" + operation + "/" + name;
        byte[] binding = ("veilsearch:" + owner).getBytes(UTF_8);
        Map<String, String> headers =
                new HashMap<>(Map.of("X-Vault-Token", settings.token(), "X-Vault-Request", "true"));
        settings.namespace().ifPresent(namespace -> headers.put("X-Vault-Namespace", namespace));
        JsonPost.Answer answer;
        try {
            answer = JsonPost.send(
                    URI.create(address + "/v1/" + path),
                    headers,
                    Map.of(field, value, "associated_data", binding, "context", binding),
                    settings.connection());
        } catch (IOException e) {
            throw new VeilsearchException(
                    "Vault at %s does not answer (%s); check VAULT_ADDR and, for a private certificate, VAULT_CACERT"
                            .formatted(address, DurableFiles.reason(e)),
                    e);
        }
        return Json.read(answer.body(), answerType).orElseThrow(() -> refusal(answer, path));
    }

    private VeilsearchException refusal(JsonPost.Answer answer, String path) {
        String reason = Json.read(answer.body(), Refusal.class)
                .map(refusal -> String.join("; ", refusal.errors)
                        .replaceAll("[\\s\\p{Cc}]+", " ")
                        .strip())
                .orElse("HTTP " + answer.status());
        if (reason.contains("message authentication failed")) {
            return new WrongKeyException(uri() + " does not open the keyring, which another key sealed or which is"
                    + " another owner's; use the right key and file, or the recovery code");
        }
        String wayOut = switch (answer.status()) {
            case 400 -> "check that the key exists, with the type aes256-gcm96, and still decrypts its older versions";
            case 403 -> "give a current token whose policy allows `update` on that path, and check that the key exists";
            case 404 -> "check that the transit engine is enabled at '" + mount + "'";
            case 412, 429, 500, 502, 503 -> "unseal it if it is sealed, and try again";
            default -> "check that VAULT_ADDR names an active server of Vault";
        };
        return new VeilsearchException("Vault refuses " + path + " (" + reason + "); " + wayOut);
    }

    record Encrypted(Ciphertext data) {}

    record Ciphertext(String ciphertext) {}

    record Decrypted(Plaintext data) {}

    record Plaintext(byte[] plaintext) {}

    record Refusal(List<String> errors) {}
}
