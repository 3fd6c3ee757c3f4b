package org.veilsearch.gateway.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.fuzz.Forgery;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.fuzz.Scratch;

/** The gateway's file of issued tokens. */
public final class TokenParsers {
    private TokenParsers() {}

    public static List<Parser> all() {
        Scratch scratch = Scratch.create();
        byte[] seed = Forgery.format("GTOK")
                .encoder()
                .i32(1)
                .bytes(Primitives.sha256().digest("issued".getBytes(UTF_8)))
                .string("id")
                .string("label")
                .list(List.of("notes"), Encoder::string)
                .flag(true)
                .finishWithChecksum();
        return List.of(Parser.ofObject(
                bytes -> {
                    GatewayTokens tokens = new GatewayTokens(
                            SecretBytes.copyOf("main".getBytes(UTF_8)), scratch.write("tokens", bytes));
                    tokens.list().forEach(permit -> permit.reaches("notes"));
                    Parser.check(tokens.permitOf("never issued").isEmpty(), "an unknown token has a permit");
                },
                seed));
    }
}
