package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.springframework.boot.loader.tools.Library;
import org.springframework.boot.loader.tools.LibraryScope;
import org.springframework.boot.loader.tools.Repackager;
import org.veilsearch.sdk.Document;

/** No file stalls or ends the program that reads it. */
@Isolated("It sets system properties and kills the parsers")
class ParserProcessTest {
    @TempDir
    Path folder;

    /** What is packed into a Spring Boot jar. */
    static final class Application {
        private Application() {}

        public static void main(String[] file) {
            Ingest.of(List.of(Path.of(file[0])), (name, reason) -> {})
                    .forEach(document -> System.out.print(document.text()));
        }
    }

    private static String mailWith(byte[] attachment) {
        return "Subject: Offer\n"
                + MailTest.multipart(
                        "mixed",
                        "\nsee attached",
                        "Content-Type: application/pdf; name=a.pdf\n" + MailTest.base64(attachment));
    }

    @Test
    void aFileThatNeverEndsKeepsWhatWasReadAndHoldsUpNoOther() throws IOException {
        // A form that draws itself ten times, as deep as PDFBox goes.
        byte[] endless = PdfTest.pdf(0, "/X Do", "/X Do ".repeat(10));
        Path mail = Files.writeString(folder.resolve("a.eml"), mailWith(endless));
        Run.with("veilsearch.parser.seconds", "3", () -> {
            Document stalled = Run.of(mail).documents.get(0);
            assertThat(stalled.textProblem())
                    .contains("it takes more than 3 seconds to read, and the rest is not searchable");
            assertThat(stalled.title()).isEqualTo("Offer");
            assertThat(stalled.text()).contains("see attached");
        });
        assertThat(Run.read(folder.resolve("b.pdf"), OfficeTest.pdf(0)).text()).contains("cover sheet");
    }

    @Test
    void aFileThatNeedsTooMuchMemorySaysSo() throws IOException {
        Run.with("veilsearch.parser.megabytes", "64", () -> {
            assertThat(Run.read(folder.resolve("a.html"), "<p>word".repeat(2_000_000))
                            .textProblem())
                    .contains("it needs more memory to read than its parser may have");
            assertThat(Run.read(folder.resolve("b.html"), "<p>word").text()).isEqualTo("word\n");
        });
    }

    @Test
    void aParserThatDiesCostsOnlyTheRestOfItsFile() throws IOException {
        byte[] zip = ArchiveTest.zip(
                "box.mbox",
                ("From -\nSubject: s\n\n" + "word ".repeat(10_000) + "\n\n")
                        .repeat(20)
                        .getBytes(UTF_8));
        Iterator<Document> documents = Ingest.of(List.of(Files.write(folder.resolve("a.zip"), zip)), new Run())
                .iterator();
        assertThat(documents.next().name()).isEqualTo("a.zip#box.mbox#1");
        // The parser is still at work, since the pipe cannot hold the other mails.
        ProcessHandle.current().children().toList().forEach(parser -> {
            parser.destroyForcibly();
            parser.onExit().join();
        });
        List<Document> rest = new ArrayList<>();
        documents.forEachRemaining(rest::add);
        Document archive = rest.remove(rest.size() - 1);
        assertThat(archive.textProblem()).contains("its parser failed, and the rest is not searchable");
        assertThat(Run.original(archive)).isEqualTo(zip);
        assertThat(rest).allMatch(mail -> Run.words(mail.text()).size() == 10_000);
        assertThat(Run.read(folder.resolve("b.html"), "<p>word").text()).isEqualTo("word\n");
    }

    @Test
    void archivesThatAreLeftHalfReadKeepNobodyWaiting() throws IOException {
        Path zip = Files.write(folder.resolve("a.zip"), ArchiveTest.zip("box", ContainersTest.MAILBOX.getBytes(UTF_8)));
        List<Iterator<Document>> open = Stream.generate(
                        () -> Ingest.of(List.of(zip), new Run()).iterator())
                .limit(Parse.PARSERS_AT_WORK + 1L)
                .toList();
        assertThat(open).allMatch(documents -> documents.next().title().equals("first"));
        assertThat(open).allMatch(documents -> documents.next().title().equals("second"));
    }

    @Test
    void manyAlternativesAreEachComparedOnce() throws IOException {
        String words = IntStream.range(0, 200_000).mapToObj(i -> "w" + i).collect(Collectors.joining(" "));
        String[] parts = IntStream.range(0, 9000)
                .mapToObj(i -> "\n" + (i == 0 ? words : "w1"))
                .toArray(String[]::new);
        Document mail = Run.read(folder.resolve("a.eml"), MailTest.multipart("alternative", parts));
        assertThat(mail.text().strip().equals(words)).isTrue();
        assertThat(mail.textProblem()).isEmpty();
    }

    @Test
    void aLimitThatIsNoNumberIsRefused() throws IOException {
        Run.with(
                "veilsearch.parser.seconds",
                "1m",
                () -> assertThatThrownBy(() -> Run.read(folder.resolve("a.html"), "<p>x"))
                        .hasMessage("VEILSEARCH_PARSER_SECONDS is '1m'; set it to a whole number above 0, such as 60"));
    }

    @Test
    void itStartsFromASpringBootJar() throws IOException, InterruptedException {
        Path application = folder.resolve("application.jar");
        List<File> libraries = new ArrayList<>();
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(application))) {
            for (String element : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
                if (Files.isDirectory(Path.of(element)) && !element.isEmpty()) {
                    addClasses(Path.of(element), jar);
                } else if (element.endsWith(".jar") && !element.matches(".*(-tests|junit|console|spring)[^/]*")) {
                    libraries.add(new File(element));
                }
            }
        }
        Repackager repackager = new Repackager(application.toFile());
        repackager.setMainClass(Application.class.getName());
        repackager.repackage(callback -> {
            for (File library : libraries) {
                callback.library(new Library(library, LibraryScope.COMPILE));
            }
        });
        Process run = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        application.toString(),
                        Files.write(folder.resolve("a.pdf"), OfficeTest.pdf(0)).toString())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(run.getInputStream().readAllBytes(), UTF_8)).contains("cover sheet");
        assertThat(run.waitFor()).isZero();
    }

    private static void addClasses(Path classes, JarOutputStream jar) throws IOException {
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(each -> each.toString().matches(".*(?<!-info)\\.class"))
                    .toList()) {
                jar.putNextEntry(
                        new JarEntry(classes.relativize(file).toString().replace(File.separatorChar, '/')));
                Files.copy(file, jar);
            }
        }
    }
}
