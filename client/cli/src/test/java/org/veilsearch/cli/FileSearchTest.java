package org.veilsearch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.ingest.Ocr;
import org.veilsearch.testing.Checkout;
import org.veilsearch.testing.WithRig;
import tools.jackson.databind.JsonNode;

/** Files of many formats and encodings, from the command line to a hit. */
class FileSearchTest extends WithRig {
    private static final Set<String> BEYOND_THE_PARSERS =
            Set.of("quoted-cjk", "pdf-spaced", "rtf-glued", "rtf-bare", "office-alt", "grouped-digits");

    private Shell shell;
    private String name;

    /** The expected problems are those without OCR, which no other test of the command line needs. */
    @BeforeAll
    static void turnOcrOff() {
        System.setProperty("veilsearch.ocr", "off");
    }

    @AfterAll
    static void restoreOcr() {
        System.clearProperty("veilsearch.ocr");
    }

    @BeforeEach
    void createCollection() {
        shell = new Shell(folder.resolve("home"), rig.address());
        shell.succeed("keygen");
        name = rig.newName();
        shell.succeed("create", name);
    }

    @Test
    @Tag("long")
    void everyExpectedWordFindsItsFile() throws IOException {
        Path formats = Checkout.sharedData("formats");
        List<String> words = new ArrayList<>();
        List<String> files = new ArrayList<>();
        List<String> locked = new ArrayList<>();
        for (String line : Files.readAllLines(formats.resolve("EXPECT.tsv")).stream()
                .skip(1)
                .toList()) {
            String[] row = line.split("\t", -1);
            if (row.length > 4 && row[4].startsWith("locked:")) {
                locked.add(row[0]);
                continue;
            }
            Arrays.stream(row[1].split(" "))
                    .filter(word -> !word.isEmpty() && !word.equals("-"))
                    .forEach(word -> {
                        words.add(word);
                        files.add(row[0]);
                    });
        }
        assertThat(words).hasSizeGreaterThan(150);
        assertThat(shell.succeed("add", name, formats).err()).contains("password");
        Shell.Result result = shell.succeed(
                "search", name, "--queries", write("queries", String.join("\n", words)), "--json", "--limit", 0);
        List<JsonNode> answers = result.json();
        List<String> missed = IntStream.range(0, words.size())
                .filter(i -> Shell.names(answers.get(i)).stream()
                        .noneMatch(hit -> hit.equals(files.get(i)) || hit.startsWith(files.get(i) + "#")))
                .mapToObj(i -> words.get(i) + " in " + files.get(i))
                .toList();
        assertThat(missed).isEmpty();
        assertThat(result.err()).contains("--unindexed");
        assertThat(shell.succeed("ls", name, "--unindexed").out()).contains(locked);
        for (JsonNode unread :
                shell.succeed("ls", name, "--unindexed", "--json").json()) {
            String file = unread.get("name").asString();
            assertThat(shell.find(name, "name:\"" + file + "\"")).contains(file);
            assertThat(shell.succeed("get", name, file).bytes()).isEqualTo(Files.readAllBytes(formats.resolve(file)));
        }
    }

    @Test
    void everyKindOfMisreadingIsMended() throws IOException {
        Path cases = Checkout.sharedData("cases");
        List<String[]> rows = Files.readAllLines(cases.resolve("EXPECT.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .filter(row -> !BEYOND_THE_PARSERS.contains(row[3]))
                .toList();
        assertThat(rows).hasSizeGreaterThan(40);
        Stream<Path> files = rows.stream().map(row -> cases.resolve(row[0])).distinct();
        shell.succeed(Stream.concat(Stream.of("add", name), files).toArray());
        String unindexed = shell.succeed("ls", name, "--unindexed").out();
        List<String> wrong = new ArrayList<>();
        List<String> queries = rows.stream()
                .map(row -> row[1])
                .filter(query -> !query.isEmpty())
                .toList();
        List<JsonNode> answers = shell.succeed(
                        "search",
                        name,
                        "--queries",
                        write("queries", String.join("\n", queries)),
                        "--json",
                        "--limit",
                        0)
                .json();
        for (String[] row : rows) {
            boolean hit = !row[1].isEmpty()
                    && Shell.names(answers.get(queries.indexOf(row[1]))).stream()
                            .anyMatch(found -> (found + "#").startsWith(row[0] + "#"));
            boolean problem = unindexed.contains(row[0]);
            boolean holds = switch (row[2]) {
                case "hit" -> hit;
                case "no-hit" -> !hit;
                case "problem" -> problem;
                case "hit-or-problem" -> hit || problem;
                default -> hit && !problem;
            };
            if (!holds) {
                wrong.add(String.join(" | ", row));
            }
        }
        assertThat(wrong).isEmpty();
    }

    @Test
    void otherEncodingsSeparatorsAndLineEndsGiveTheSameHits() throws IOException {
        Map<String, String> texts = Map.of(
                "txt", "Grüße aus der Straße\nDas Café öffnet früh für Gäste\n",
                "csv", "Ort,Gruß\nStraße,Café\nöffnet,Gäste\n",
                "html",
                        "<html><body><p>Grüße aus der Straße</p>\n<p>Das Café öffnet früh für Gäste</p></body></html>\n");
        Path saved = Files.createDirectory(folder.resolve("saved"));
        int count = 0;
        for (Map.Entry<String, String> text : texts.entrySet()) {
            for (String charset : List.of("UTF-8", "UTF-16", "UTF-16LE", "windows-1252", "ISO-8859-15")) {
                for (List<String> style : List.of(List.of("\n", ","), List.of("\r\n", ";"), List.of("\r", "\t"))) {
                    Files.writeString(
                            saved.resolve(++count + "." + text.getKey()),
                            text.getValue().replace("\n", style.get(0)).replace(",", style.get(1)),
                            Charset.forName(charset));
                }
            }
        }
        shell.succeed("add", name, saved);
        for (String query : List.of("strasse", "café", "offnet gäste")) {
            assertThat(shell.find(name, query)).as(query).hasSize(count);
        }
    }

    @Test
    void doctorSaysWhetherThereIsOcr() {
        JsonNode facts = shell.succeed("doctor", "--json").json().get(0);
        assertThat(facts.get("tesseract").asBoolean())
                .isEqualTo(!Ocr.installedLanguages().isEmpty());
        assertThat(facts.get("ocr").asString()).isEqualTo("off");
    }

    @Test
    void doctorSaysWhyTheServiceIsNotReached() {
        String secured = shell.variables.get("VEILSEARCH_SERVER").replace("http:", "https:");
        JsonNode up = shell.succeed("doctor", "--json").json().get(0);
        JsonNode down = shell.with("VEILSEARCH_SERVER", secured)
                .succeed("doctor", "--json")
                .json()
                .get(0);

        assertThat(up.has("serverProblem")).isFalse();
        assertThat(down.get("serverIsUp").asBoolean()).isFalse();
        assertThat(down.get("serverProblem").asString()).containsAnyOf("SSL", "timed out");
    }
}
