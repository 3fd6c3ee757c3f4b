package org.veilsearch.sdk.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.protocol.internal.CreatorMessages;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.Creators;
import org.veilsearch.sdk.internal.http.Connection.Request;

/** The service's routes for creators, which take the admin token. */
public record CreatorApi(Connection connection) implements Creators {
    @Override
    public SecretBytes issueToken(String creator) {
        return issue(creator, null);
    }

    @Override
    public SecretBytes issueToken(String creator, Instant expiresAt) {
        return issue(creator, expiresAt.toEpochMilli());
    }

    @Override
    public List<Token> tokens(String creator) {
        return Arrays.stream(
                        connection.json(request("GET", creator, "/tokens", null), CreatorMessages.CreatorToken[].class))
                .map(each -> new Token(
                        each.id(),
                        Instant.ofEpochMilli(each.createdAt()),
                        Optional.of(each.expiresAt()).filter(time -> time != 0).map(Instant::ofEpochMilli)))
                .toList();
    }

    @Override
    public void withdrawToken(String creator, String id) {
        connection.bytes(request("DELETE", creator, "/tokens/" + Ids.require(id), null));
    }

    @Override
    public void give(String creator, String collection) {
        String path = "/collections/" + Limits.requireCollectionName(collection);
        connection.bytes(request("PUT", creator, path, Body.binary(new byte[0])));
    }

    private SecretBytes issue(String creator, @Nullable Long expiresAt) {
        Request request =
                request("POST", creator, "/tokens", Body.json(new CreatorMessages.NewCreatorToken(expiresAt)));
        return SecretBytes.copyOf(
                connection.json(request, Messages.IssuedToken.class).token().getBytes(UTF_8));
    }

    private static Request request(String method, String creator, String path, @Nullable Body body) {
        return new Request(method, "/v1/creators/" + CreatorMessages.requireName(creator) + path, null, body);
    }
}
