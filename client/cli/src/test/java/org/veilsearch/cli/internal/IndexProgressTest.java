package org.veilsearch.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.veilsearch.sdk.IndexListener.Step;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;

class IndexProgressTest {
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final Terminal terminal =
            new Terminal(Map.of(), InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, true);

    @Test
    void eachStepTakesTheLineFromTheWorkThatWaitsForIt() {
        try (Progress adding = Progress.ofBytes(terminal, "Adding");
                IndexProgress index = new IndexProgress(() -> terminal)) {
            adding.progress(0, 10);
            index.progress("cases", Step.DOWNLOAD, 50L << 20, 200L << 20);
            err.reset();
            assertThat(shownUpTo("50/200 MiB"))
                    .contains("Downloading the index")
                    .doesNotContain("Adding");

            index.progress("cases", Step.DOWNLOAD, 200L << 20, 200L << 20);
            err.reset();
            assertThat(shownUpTo("Adding")).doesNotContain("Downloading");

            index.progress("cases", Step.REBUILD, 3, 9);
            assertThat(shownUpTo("3/9")).contains("Rebuilding the index");
        }
        assertThat(terminal.bars).isEmpty();
    }

    private String shownUpTo(String text) {
        for (int attempt = 0; attempt < 500 && !err.toString(UTF_8).contains(text); attempt++) {
            UncheckedWaits.sleep(20);
        }
        assertThat(err.toString(UTF_8)).contains(text);
        return err.toString(UTF_8);
    }
}
