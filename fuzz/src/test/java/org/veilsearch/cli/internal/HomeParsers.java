package org.veilsearch.cli.internal;

import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.veilsearch.fuzz.Forgery;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.fuzz.Scratch;

/** The command line's note of where the local service listens. */
public final class HomeParsers {
    private static final URI ADDRESS = URI.create("http://127.0.0.1:8470");

    private HomeParsers() {}

    public static List<Parser> all() {
        Scratch scratch = Scratch.create();
        OwnService service = new Home(new Terminal(
                        Map.of("VEILSEARCH_HOME", scratch.folder().toString(), "VEILSEARCH_ADMIN_TOKEN", "fictional"),
                        InputStream.nullInputStream(),
                        OutputStream.nullOutputStream(),
                        OutputStream.nullOutputStream()))
                .service();
        byte[] seed = Forgery.format("LSVC")
                .encoder()
                .string(ADDRESS.toString())
                .string("")
                .finishWithChecksum();
        return List.of(Parser.ofObject(
                bytes -> {
                    scratch.write("local-service", bytes);
                    URI server = service.address();
                    // A path that the fuzzer chose could name any file, so only one that names none is followed.
                    if (Arrays.equals(bytes, seed) || namesImpossibleFile(bytes)) {
                        service.token(server);
                    }
                },
                seed));
    }

    private static boolean namesImpossibleFile(byte[] note) {
        return Forgery.format("LSVC").decodeWithChecksum(note, in -> {
            in.string();
            return in.string().contains("\0");
        });
    }
}
