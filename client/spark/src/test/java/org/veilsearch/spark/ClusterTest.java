package org.veilsearch.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.veilsearch.ingest.Ingest;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.testkit.TestService;
import org.veilsearch.testkit.VeilsearchTest;

/** Submits the shaded jar to a cluster of two executor processes, which have only Spark's own libraries. */
@VeilsearchTest
class ClusterTest {
    private static final int MAILBOXES = 6;
    private static final int MAILS_IN_EACH = 300;
    private static final List<String> WORDS =
            List.of("gas", "oil", "price", "Straße", "東京都", "contract", "turbine", "naïve", "ราคา");

    @TempDir
    Path folder;

    @Test
    @Timeout(600)
    void anImportThatLosesAnExecutorGivesTheHitsOfAnAddAndShowsNoSecret(TestService service) throws Exception {
        assumeTrue(System.getenv("SPARK_HOME") != null, "Skipped: .ci/spark sets the cluster up");
        Path mail = writeFictionalMail();
        Path logs = Files.createDirectory(folder.resolve("logs"));
        Path log = logs.resolve("driver");
        Process driver = submit(
                        Secrets.write(service, folder.resolve("secrets")).create("spark", Scheme.COMPACT), mail, logs)
                .redirectOutput(log.toFile())
                .start();
        try {
            killAnExecutorAtWork(driver, log);
            assertThat(driver.waitFor()).as(read(log)).isZero();
        } finally {
            driver.descendants().forEach(ProcessHandle::destroyForcibly);
            driver.destroyForcibly();
        }
        assertThat(read(log))
                .contains("ExecutorLostFailure", "Imported: {ADDED=" + (MAILBOXES * MAILS_IN_EACH + 1) + "}");

        DocumentCollection imported = service.client().open("spark");
        DocumentCollection added = service.client().create("add", CollectionOptions.of(Scheme.COMPACT));
        added.addAll(Ingest.of(List.of(mail), (name, reason) -> {}));
        for (String query : Stream.concat(
                        WORDS.stream(), Stream.of("\"gas price\"", "from:sender3@example.org oil", "memorandum"))
                .toList()) {
            assertThat(hits(imported, query))
                    .as(query)
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(hits(added, query));
        }
        assertThat(imported.verify().problems()).isEmpty();

        String shown = readAll(logs) + readAll(Path.of(System.getenv("SPARK_HOME"), "work"));
        byte[] master = service.keyring().load().expose();
        assertThat(shown.contains("SparkListenerEnvironmentUpdate") && shown.contains("Running task"))
                .as("the UI's events and the executors' logs were read")
                .isTrue();
        assertThat(List.of(
                        Secrets.PASSPHRASE,
                        new String(service.token().expose(), UTF_8),
                        new String(service.keyring().recoveryCode()),
                        HexFormat.of().formatHex(master),
                        Base64.getEncoder().encodeToString(master),
                        "turbine"))
                .noneMatch(shown::contains);
    }

    private static ProcessBuilder submit(Map<String, String> options, Path mail, Path logs) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@src/test/spark.options",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getenv("SPARK_HOME") + "/jars/*",
                "org.apache.spark.deploy.SparkSubmit",
                "--master=local-cluster[2,1,1024]"));
        Stream.of(
                        "spark.ui.enabled=false",
                        "spark.eventLog.enabled=true",
                        "spark.eventLog.compress=false",
                        "spark.eventLog.dir=" + logs,
                        "spark.scheduler.minRegisteredResourcesRatio=1",
                        "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1")
                .forEach(setting -> command.add("--conf=" + setting));
        command.addAll(List.of("target/veilsearch-spark-all.jar", "--partitions=" + MAILBOXES, mail.toString()));
        options.forEach((name, value) -> command.add("--" + name + "=" + value));
        return new ProcessBuilder(command).redirectErrorStream(true);
    }

    /** Its second task starts without delay, so soon after that the executor is in the middle of uploading. */
    private static void killAnExecutorAtWork(Process driver, Path log) throws IOException, InterruptedException {
        Pattern finished = Pattern.compile("Finished task .*\\(executor (\\d+)\\)");
        Matcher first = finished.matcher("");
        while (!first.reset(read(log)).find()) {
            assertThat(driver.isAlive()).as(read(log)).isTrue();
            Thread.sleep(20);
        }
        Thread.sleep(150);
        String argument = "--executor-id " + first.group(1) + " ";
        List<ProcessHandle> executor = driver.children()
                .filter(child -> commandOf(child).contains(argument))
                .toList();
        assertThat(executor).hasSize(1);
        executor.get(0).destroyForcibly();
    }

    private static String commandOf(ProcessHandle process) {
        return assertDoesNotThrow(() -> read(Path.of("/proc/" + process.pid() + "/cmdline")))
                .replace('\0', ' ');
    }

    /** There is also a web page, which needs the parsers' own process. */
    private Path writeFictionalMail() throws IOException {
        Path mail = Files.createDirectory(folder.resolve("mail"));
        Random random = new Random(1);
        for (int box = 0; box < MAILBOXES; box++) {
            StringBuilder mails = new StringBuilder();
            for (int i = 0; i < MAILS_IN_EACH; i++) {
                mails.append("From a@example.org Mon Jan  1 10:00:00 2024\nFrom: sender%d@example.org\n"
                                .formatted(i % 7))
                        .append("Subject: Fictional %d.%d\nContent-Type: text/plain; charset=utf-8\n\n"
                                .formatted(box, i));
                random.ints(5, 0, WORDS.size())
                        .forEach(word -> mails.append(WORDS.get(word)).append(' '));
                random.ints(300, 0, 50_000)
                        .forEach(word -> mails.append('w').append(word).append('\n'));
                mails.append('\n');
            }
            Files.writeString(mail.resolve(box + ".mbox"), mails);
        }
        Files.writeString(mail.resolve("note.html"), "<html><p>A fictional memo<b>randum</b></p></html>");
        return mail;
    }

    private static List<String> hits(DocumentCollection collection, String query) {
        return collection.search(query, SearchOptions.defaults().withLimit(0).withSnippets(false)).hits().stream()
                .map(hit -> hit.document().name() + " " + hit.document().title() + " "
                        + hit.document().size())
                .toList();
    }

    private static String read(Path file) throws IOException {
        return Files.readString(file, StandardCharsets.ISO_8859_1);
    }

    private static String readAll(Path folder) throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(each ->
                            Files.isRegularFile(each) && !each.toString().endsWith(".jar"))
                    .toList()) {
                all.append(read(file));
            }
        }
        return all.toString();
    }
}
