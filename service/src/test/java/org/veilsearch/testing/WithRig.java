package org.veilsearch.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.veilsearch.sdk.Document;

/** Tests that share one service, each with collections of its own. */
public abstract class WithRig {
    public static Rig rig;

    @TempDir
    public Path folder;

    @BeforeAll
    public static void startService(@TempDir Path folder) {
        rig = new Rig(folder);
    }

    @AfterAll
    public static void stopService() {
        rig.close();
    }

    @BeforeEach
    public void resetTap() {
        rig.tap.reset();
    }

    public static Document file(String name, String text) {
        return Document.named(name).text(text).source("/files/" + name).build();
    }

    public static List<Document> files(int count, String text) {
        return IntStream.range(0, count)
                .mapToObj(i -> file("f" + i, text + " w" + i))
                .toList();
    }

    public Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
