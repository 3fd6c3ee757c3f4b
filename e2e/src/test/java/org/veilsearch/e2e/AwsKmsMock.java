package org.veilsearch.e2e;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.veilsearch.core.SecretBytes;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Encrypt and Decrypt of AWS KMS on loopback, as its API reference describes them for symmetric keys. Every key exists. */
final class AwsKmsMock implements AutoCloseable {
    /** The error with which to answer an action on a key, such as "Decrypt alias/a". */
    final Map<String, String> refusals = new ConcurrentHashMap<>();

    final List<String> signatures = new CopyOnWriteArrayList<>();
    private final Map<String, JsonNode> encryptions = new ConcurrentHashMap<>();
    private final HttpServer server;

    AwsKmsMock() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    /** With all of these, the AWS SDK looks nothing up. */
    Map<String, String> variables() {
        return Map.of(
                "AWS_ENDPOINT_URL_KMS",
                        "http://127.0.0.1:" + server.getAddress().getPort(),
                "AWS_REGION", "eu-west-1",
                "AWS_ACCESS_KEY_ID", "test",
                "AWS_SECRET_ACCESS_KEY", "only-for-tests");
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        signatures.add(exchange.getRequestHeaders().getFirst("Authorization"));
        String action = exchange.getRequestHeaders().getFirst("X-Amz-Target").replace("TrentService.", "");
        Map<String, String> answer = answer(
                action, JsonMapper.shared().readTree(exchange.getRequestBody().readAllBytes()));
        byte[] body = JsonMapper.shared().writeValueAsBytes(answer);
        exchange.getResponseHeaders().set("Content-Type", "application/x-amz-json-1.1");
        exchange.sendResponseHeaders(answer.containsKey("__type") ? 400 : 200, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    private Map<String, String> answer(String action, JsonNode request) {
        String refusal = refusals.get(action + " " + request.path("KeyId").asString());
        if (refusal != null) {
            return error(refusal);
        } else if (action.equals("Encrypt")) {
            String blob =
                    Base64.getEncoder().encodeToString(SecretBytes.random(184).expose());
            encryptions.put(blob, request);
            return Map.of("CiphertextBlob", blob);
        }
        JsonNode encryption = encryptions.get(request.get("CiphertextBlob").asString());
        if (encryption == null || !encryption.path("EncryptionContext").equals(request.path("EncryptionContext"))) {
            return error("InvalidCiphertextException");
        } else if (request.has("KeyId") && !request.get("KeyId").equals(encryption.get("KeyId"))) {
            return error("IncorrectKeyException");
        }
        return Map.of("Plaintext", encryption.get("Plaintext").asString());
    }

    private static Map<String, String> error(String type) {
        return Map.of("__type", type, "message", "The mock refuses");
    }
}
