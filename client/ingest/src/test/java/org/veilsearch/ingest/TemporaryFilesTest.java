package org.veilsearch.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.crypt.Decryptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsearch.sdk.Document;

/**
 * The parser process has no temporary folder, so a parser that wanted one would lose the words. Its parent runs apart
 * here, and that one's temporary folder gets a new time from any file that comes and goes.
 */
class TemporaryFilesTest {
    @TempDir
    Path folder;

    public static void main(String[] files) throws IOException {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        for (String file : files) {
            Files.setLastModifiedTime(temporary, FileTime.fromMillis(0));
            Document document = Run.of(Path.of(file)).documents.get(0);
            boolean spilled = Files.getLastModifiedTime(temporary).toMillis() != 0;
            System.out.println(document.name()
                    + (spilled ? " spilled: " : ": ")
                    + document.textProblem().orElse(String.join(" ", Run.words(document.text()))));
        }
    }

    @Test
    void noPlaintextGoesToTheTemporaryFolder() throws Exception {
        assertThat(readApart(
                        zipped("pdf", OfficeTest.pdf(0)),
                        zipped(
                                "odt",
                                OfficeTest.openDocument("", "<text:p>minutes</text:p>", "<!--" + noise() + "-->")),
                        zipped("docx", wordDocument()),
                        zipped("large", largeWorkbook()),
                        zipped("cut", Arrays.copyOf(OfficeTest.workbook(), 600)),
                        zipped("protected", OfficeTest.encrypted(Decryptor.DEFAULT_PASSWORD, wordDocument()))))
                .containsExactly(
                        "pdf: part cover sheet Lease",
                        "odt: part minutes",
                        "docx: part offer",
                        "large: part Costs",
                        "cut: its part \"part\" is damaged",
                        "protected: part offer");
    }

    @Test
    void norDoesWhatAFileEmbeds() throws Exception {
        byte[] body = Embedding.rtf("\\pard hello " + Embedding.PICTURE + Embedding.object(OfficeTest.workbook()));
        byte[] html = Embedding.rtf("\\fromhtml1\\pard{\\*\\htmltag <p>}hello {\\*\\htmltag </p>}" + Embedding.PICTURE);
        byte[] mail = Embedding.mail(body);
        Path onDisk = Files.write(folder.resolve("msg"), mail);
        assertThat(readApart(
                        onDisk.toString(),
                        zipped("zipped", mail),
                        zipped("forwarded", Embedding.forwardedMail(body)),
                        zipped("encapsulated", Embedding.mail(html)),
                        zipped("html", Embedding.mailWithHtml(body, "<p>welcome</p>")),
                        zipped("rtf", body),
                        zipped("xls", Embedding.workbookWith(wordDocument("<!--" + noise() + "-->"))),
                        zipped("xls-cut", Embedding.workbookWith(Arrays.copyOf(wordDocument(), 600))),
                        zipped("winmail", Embedding.winmail(wordDocument("<!--" + noise() + "-->"))),
                        zipped("pdf", Embedding.pdfWith(wordDocument()))))
                .containsExactly(
                        "msg: hello Costs freight 42",
                        "zipped: part hello Costs freight 42",
                        "forwarded: part see substg1.0 3701000D msg hello Costs freight 42",
                        "encapsulated: part hello",
                        "html: part welcome",
                        "rtf: part hello Costs freight 42",
                        "xls: part Costs freight 42 offer",
                        "xls-cut: its part \"part/MBD00000001\" is damaged",
                        "winmail: part annex offer",
                        "pdf: part cover sheet annex offer Lease");
        assertThat(onDisk).hasBinaryContent(mail);
    }

    private List<String> readApart(String... files) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + Files.createDirectory(folder.resolve("temporary")),
                "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider",
                "-cp",
                System.getProperty("java.class.path"),
                TemporaryFilesTest.class.getName()));
        command.addAll(List.of(files));
        Path output = folder.resolve("output");
        Process reader = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        assertThat(reader.waitFor()).isZero();
        return Files.readAllLines(output);
    }

    private String zipped(String name, byte[] part) throws IOException {
        return Files.write(folder.resolve(name), ArchiveTest.zip("part", part)).toString();
    }

    /** Over the 16 MB that Tika opens in memory unless it is allowed more. */
    private static byte[] largeWorkbook() throws IOException {
        try (HSSFWorkbook book = new HSSFWorkbook()) {
            book.createSheet("Costs");
            book.addOlePackage(new byte[20 << 20], "blank", "blank.bin", "blank.bin");
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            book.write(bytes);
            return bytes.toByteArray();
        }
    }

    /** Even compressed, it is over the megabyte that Tika keeps of a stream. */
    private static String noise() {
        byte[] noise = new byte[2 << 20];
        new Random(1).nextBytes(noise);
        return HexFormat.of().formatHex(noise);
    }

    private static byte[] wordDocument() throws IOException {
        return wordDocument("");
    }

    private static byte[] wordDocument(String ending) throws IOException {
        String schemas = "http://schemas.openxmlformats.org/";
        Map<String, String> entries = Map.of(
                "[Content_Types].xml",
                        "<Types xmlns='" + schemas + "package/2006/content-types'>"
                                + "<Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>"
                                + "<Default Extension='xml' ContentType='application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml'/></Types>",
                "_rels/.rels",
                        "<Relationships xmlns='" + schemas + "package/2006/relationships'><Relationship Id='r' Type='"
                                + schemas
                                + "officeDocument/2006/relationships/officeDocument' Target='word/document.xml'/></Relationships>",
                "word/document.xml",
                        "<w:document xmlns:w='" + schemas
                                + "wordprocessingml/2006/main'><w:body><w:p><w:r><w:t>offer</w:t></w:r></w:p></w:body></w:document>"
                                + ending);
        return ArchiveTest.zip(entries);
    }
}
