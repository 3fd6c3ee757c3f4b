package org.veilsearch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;
import org.veilsearch.sdk.internal.document.PartFile;
import org.veilsearch.testing.Programs;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;
import tools.jackson.databind.JsonNode;

/** Keeping a folder and a collection in step, and taking documents out again. */
class FolderCommandsTest extends WithRig {
    private static final String MAILBOX = """
            From ann@example.org Mon May 14 09:00:00 2001
            From: ann@example.org
            Subject: Gas
            Date: Mon, 14 May 2001 09:00:00 +0000

            A fictional mail.
            """;

    private Shell shell;
    private String name;
    private Path docs;

    @BeforeEach
    void createCollection() throws IOException {
        shell = new Shell(folder.resolve("home"), rig.tap.address());
        shell.succeed("keygen");
        name = rig.newName();
        shell.succeed("create", name);
        docs = folder.resolve("docs");
        for (String file : List.of("a.txt", "b.txt", "c.txt", "sub/d.txt")) {
            write("docs/" + file, "gas in " + file);
        }
    }

    @Test
    void aSyncFollowsChangedMovedAndDeletedFilesAndARenamedFolder() throws IOException {
        byte[] large = new byte[400_000];
        new Random(1).nextBytes(large);
        Files.write(docs.resolve("large.bin"), large);
        write("other/e.txt", "gas elsewhere");
        shell.succeed("add", name, docs, folder.resolve("other"), "--field", "matter=A-1");
        String id = show("large.bin").get("id").asString();

        write("docs/a.txt", "oil");
        Files.move(docs.resolve("large.bin"), docs.resolve("sub/moved.bin"));
        Files.delete(docs.resolve("b.txt"));
        write("docs/new.tmp", "gas");
        assertThat(shell.succeed("add", name, docs, "--sync", "--exclude", "*.tmp", "--dry-run")
                        .out()
                        .lines())
                .containsExactly(
                        "replace  a.txt",
                        "update   sub/moved.bin",
                        "gone     b.txt",
                        "Would add 0 documents, 1 replaced, 1 updated, 1 gone, 2 unchanged");
        assertThat(shell.find(name, "oil")).isEmpty();
        rig.tap.reset();
        Shell.Result synced = shell.succeed("add", name, docs, "--sync", "--exclude", "*.tmp", "--exclude", "c.txt");
        assertThat(synced.out()).isEqualTo("Added 0 documents, 1 replaced, 1 updated, 1 gone, 1 unchanged\n");
        assertThat(synced.err()).contains("keeps 2 earlier versions, in ");

        Path renamed = Files.move(docs, folder.resolve("archive"));
        Files.delete(renamed.resolve("c.txt"));
        Files.delete(renamed.resolve("new.tmp"));
        write("archive/sub/d.txt", "coal");
        assertThat(shell.succeed("add", name, renamed, "--sync").out())
                .isEqualTo("Added 0 documents, 1 replaced, 2 updated, 1 gone\n");
        assertThat(rig.tap.exchanges).allMatch(each -> each.body().length < 100_000);
        assertThat(show("sub/moved.bin").get("id").asString()).isEqualTo(id);
        assertThat(shell.find(name, "matter:A-1"))
                .containsExactlyInAnyOrder("a.txt", "sub/d.txt", "sub/moved.bin", "e.txt");
        assertThat(shell.succeed("ls", name, "--sources").out())
                .contains(renamed.toRealPath().resolve("a.txt").toString());

        assertThat(shell.succeed("ls", name, "--versions", "--json").json())
                .extracting(version ->
                        shell.succeed("get", name, version.get("id").asString()).out())
                .containsExactlyInAnyOrder("gas in a.txt", "gas in b.txt", "gas in c.txt", "gas in sub/d.txt");
        assertThat(shell.succeed("purge", name, "--versions").out()).contains("Deleted 4 earlier versions");
        assertThat(shell.succeed("ls", name).err()).isEmpty();
    }

    @Test
    void aSyncRefusesAFolderThatIsSuddenlyEmpty() throws IOException {
        shell.succeed("add", name, docs, "--sync");
        Files.move(docs, folder.resolve("unmounted"));
        write("docs/.DS_Store", "left by a desktop");
        assertThat(shell.fail(1, "add", name, docs, "--sync")).contains("is empty", "4 documents", "mounted");
        assertThat(shell.find(name, "gas")).hasSize(4);
    }

    @Test
    void aPartialCopyOfADiskThatIsAwayRetiresNothing() throws IOException {
        Path onDisk =
                Files.move(docs, Files.createDirectory(folder.resolve("disk")).resolve("docs"));
        shell.succeed("add", name, onDisk, "--sync");
        Files.move(onDisk, docs);
        Files.delete(docs.resolve("a.txt"));
        assertThat(shell.succeed("add", name, docs, "--sync").out()).isEqualTo("Added 0 documents, 3 updated\n");
    }

    @Test
    void setsShowsSortsCountsAndRemovesByQuery() {
        shell.succeed("add", name, docs);
        assertThat(shell.succeed("set", name, "a.txt", "amount=900", "tag=x", "tag=y=z", "title=Big")
                        .out())
                .isEqualTo("a.txt has version 2\n");
        shell.succeed("set", name, "b.txt", "amount=1000", "tag=x", "draft=yes", "--date", "2001-05-13");
        shell.succeed("set", name, "b.txt", "--unset", "draft", "--if-version", 2);
        assertThat(shell.fail(1, "set", name, "b.txt", "amount=1", "--if-version", 2))
                .contains("has version 3");
        assertThat(shell.fail(2, "set", name, "b.txt", "due date=1")).contains("'due date'");
        assertThat(shell.succeed("show", name, "a.txt").out())
                .contains("Title: Big\n", "tag: y=z\n")
                .endsWith("\n\ngas in a.txt\n");

        JsonNode answer = shell.succeed(
                        "search", name, "amount:>=900", "--sort", "amount:desc", "--count-by", "tag", "--json")
                .json()
                .get(0);
        assertThat(Shell.names(answer)).containsExactly("b.txt", "a.txt");
        assertThat(answer.get("counts")).hasToString("{\"tag\":{\"x\":2,\"y=z\":1}}");
        assertThat(answer.at("/hits/0/fields")).hasToString("{\"amount\":[\"1000\"],\"tag\":[\"x\"]}");
        assertThat(shell.succeed("search", name, "*", "--sort", "amount:asc", "--count-by", "year")
                        .out())
                .contains("(amount 900)", "By year:\n        1  2001\n");
        assertThat(shell.succeed("values", name, "tag", "Y").out()).isEqualTo("y=z\n");

        assertThat(shell.fail(1, "rm", name, "--query", "tag:x")).contains("removes 2 documents", "--yes");
        shell.succeed("rm", name, "--query", "tag:x", "--yes");
        assertThat(shell.find(name, "gas")).containsExactlyInAnyOrder("c.txt", "sub/d.txt");
    }

    @Test
    void anExportOfHitsHasAManifestMailsAndNothingHidden() throws IOException {
        write("docs/=1+1,\"x\".txt", "gas");
        write("docs/.config/run.txt", "gas");
        write("docs/manifest.csv", "gas");
        write("docs/box.mbox", MAILBOX + "\n" + MAILBOX.replace("Gas", "Oil"));
        shell.succeed("add", name, docs, "--field", "custodian=Zoë");
        Path out = folder.resolve("out");
        for (int run = 0; run < 2; run++) {
            assertThat(shell.succeed("export", name, out, "--query", "gas -in").out())
                    .isEqualTo("Exported 4 documents\n");
        }

        List<String> files = Rig.files(out).stream()
                .map(file -> out.relativize(file).toString())
                .toList();
        assertThat(files).hasSize(5).contains("_.config/run.txt", "box.mbox#1.eml", "manifest.csv");
        JsonNode formula = show("=1+1,\"x\".txt");
        assertThat(Files.readAllLines(out.resolve("manifest.csv")))
                .hasSize(5)
                .startsWith(
                        "\ufeffid,name,date,fields,sha256,file",
                        "\"%s\",\"'=1+1,\"\"x\"\".txt\",\"%s\",\"{\"\"custodian\"\":[\"\"Zoë\"\"]}\",\"%s\",\"'=1+1,\"\"x\"\".txt\""
                                .formatted(
                                        formula.get("id").asString(),
                                        formula.get("date").asString(),
                                        HexFormat.of()
                                                .formatHex(Primitives.sha256().digest("gas".getBytes(UTF_8)))));
    }

    @Test
    void stoppingTheProgramDeletesItsUnfinishedFile() throws IOException {
        List<String> command = new ArrayList<>(Programs.java(StalledWriter.class));
        command.add(Files.createDirectory(folder.resolve("out")).toString());
        Process writer = new ProcessBuilder(command).start();
        assertThat(writer.inputReader().readLine()).isEqualTo("writing");
        assertThat(Rig.files(folder.resolve("out")))
                .singleElement()
                .satisfies(part -> assertThat(part).hasContent("plaintext"));
        writer.toHandle().destroy();
        writer.onExit().join();
        assertThat(folder.resolve("out")).isEmptyDirectory();
    }

    private JsonNode show(String document) {
        return shell.succeed("show", name, document, "--json").json().get(0);
    }

    /** Writes as {@code get -o} and {@code export} do, from a download that never ends. */
    static final class StalledWriter {
        private StalledWriter() {}

        public static void main(String[] arguments) throws IOException {
            try (PartFile part = new PartFile(Path.of(arguments[0]))) {
                part.write(out -> {
                    out.write("plaintext".getBytes(UTF_8));
                    out.flush();
                    System.out.println("writing");
                    UncheckedWaits.sleep(600_000);
                });
            }
        }
    }
}
