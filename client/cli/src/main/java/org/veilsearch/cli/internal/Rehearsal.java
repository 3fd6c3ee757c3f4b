package org.veilsearch.cli.internal;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import org.veilsearch.sdk.internal.Preload;

/** Loads the classes of a typical command and does nothing, so that the launcher can have Java archive them. */
public final class Rehearsal {
    private Rehearsal() {}

    public static void main(String[] arguments) {
        OutputStream nowhere = OutputStream.nullOutputStream();
        RootCommand.run(
                new Terminal(Map.of(), InputStream.nullInputStream(), nowhere, nowhere),
                "search",
                "no",
                "query",
                "--limit=-1");
        Preload.run();
    }
}
