package org.veilsearch.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.poi.hslf.usermodel.HSLFSlideShow;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.sdk.Document;

class OfficeTest {
    @TempDir
    Path folder;

    private Document read(byte[] bytes) throws IOException {
        return Run.read(folder.resolve("unnamed"), bytes);
    }

    static byte[] workbook() throws IOException {
        try (HSSFWorkbook book = new HSSFWorkbook()) {
            org.apache.poi.ss.usermodel.Row row = book.createSheet("Costs").createRow(0);
            row.createCell(0).setCellValue("freight");
            row.createCell(1).setCellValue(42);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            book.write(bytes);
            return bytes.toByteArray();
        }
    }

    static byte[] pdf(int emptyPages) throws IOException {
        try (PDDocument pdf = new PDDocument()) {
            pdf.getDocumentInformation().setTitle("Lease");
            for (int i = 0; i <= emptyPages; i++) {
                pdf.addPage(new PDPage());
            }
            try (PDPageContentStream page = new PDPageContentStream(pdf, pdf.getPage(0))) {
                page.beginText();
                page.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 12);
                page.showText("cover sheet");
                page.endText();
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            pdf.save(bytes);
            return bytes.toByteArray();
        }
    }

    static byte[] openDocument(String doctype, String body, String manifest) throws IOException {
        String namespace = "urn:oasis:names:tc:opendocument:xmlns:";
        Map<String, String> entries = new TreeMap<>(Map.of(
                "META-INF/manifest.xml",
                        "<manifest:manifest xmlns:manifest='" + namespace + "manifest:1.0'>" + manifest
                                + "</manifest:manifest>",
                "content.xml",
                        doctype + "<office:document-content xmlns:office='" + namespace + "office:1.0' xmlns:text='"
                                + namespace + "text:1.0' xmlns:table='" + namespace + "table:1.0'><office:body>" + body
                                + "</office:body></office:document-content>"));
        return ArchiveTest.zip(entries);
    }

    static byte[] encrypted(String password, byte[] content) throws IOException, GeneralSecurityException {
        try (POIFSFileSystem container = new POIFSFileSystem()) {
            Encryptor encryptor = new EncryptionInfo(EncryptionMode.standard).getEncryptor();
            encryptor.confirmPassword(password);
            try (OutputStream out = encryptor.getDataStream(container)) {
                out.write(content);
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            container.writeFilesystem(bytes);
            return bytes.toByteArray();
        }
    }

    @Test
    void readsTheBinaryExcelAndPowerPointFormats() throws IOException {
        assertThat(Run.words(read(workbook()).text())).containsExactly("Costs", "freight", "42");
        try (HSLFSlideShow show = new HSLFSlideShow()) {
            show.createSlide().createTextBox().setText("quarterly outlook");
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            show.write(bytes);
            assertThat(read(bytes.toByteArray()).text()).contains("quarterly outlook");
        }
    }

    /** Each is a first record, a cell that holds "gas", and an end. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "0900040002001000 04000b000000000000000003676173 0a000000",
                "09020600000010000000 04020b000000000000000300676173 0a000000",
                "09040600000010000000 04020b000000000000000300676173 0a000000"
            })
    void readsExcel2To4(String records) throws IOException {
        Document sheet = read(HexFormat.of().parseHex(records.replace(" ", "")));
        assertThat(Run.words(sheet.text())).containsExactly("gas");
        assertThat(sheet.textProblem()).isEmpty();
    }

    @Test
    void readsWhatIsAttachedWithinAWinmailFile() throws IOException {
        String mail = "Subject: costs\nMIME-Version: 1.0\nContent-Type: application/ms-tnef; name=winmail.dat\n"
                + "Content-Transfer-Encoding: base64\n\n"
                + Base64.getMimeEncoder().encodeToString(Embedding.winmail(workbook()));
        Document document = Run.read(folder.resolve("a.eml"), mail);
        assertThat(Run.words(document.text())).endsWith("annex", "Costs", "freight", "42");
        assertThat(document.textProblem()).isEmpty();
    }

    @Test
    void readsAnOpenDocumentSpreadsheet() throws IOException {
        String cell = "<table:table-cell><text:p>%s</text:p></table:table-cell>";
        String row = "<table:table><table:table-row>" + cell.formatted("freight") + cell.formatted("42")
                + "</table:table-row></table:table>";
        assertThat(Run.words(read(openDocument("", row, "")).text())).containsExactly("freight", "42");
    }

    @Test
    void anExternalEntityIsNotFetched() throws IOException {
        Path other = Files.writeString(folder.resolve("other.txt"), "private");
        Document document = read(openDocument(
                "<!DOCTYPE d [<!ENTITY e SYSTEM '" + other.toUri() + "'>]>", "<text:p>public &e;</text:p>", ""));
        assertThat(Run.words(document.text())).containsExactly("public");
    }

    @Test
    void aPdfGivesItsTitleAndSaysWhenMostPagesHaveNoText() throws IOException {
        Document document = read(pdf(1));
        assertThat(document.title()).isEqualTo("Lease");
        assertThat(Run.words(document.text())).containsExactly("cover", "sheet");
        assertThat(document.textProblem()).isEmpty();
        assertThat(read(pdf(3)).textProblem()).contains("it has no text layer on 3 of its 4 pages");
    }

    @Test
    void aNameOutsideTheLocalesCharsetDoesNotHideTheText() throws IOException {
        Path file = Path.of(URI.create(folder.toUri() + "caf%E9"));
        assertThat(Run.read(file, pdf(0)).text()).contains("cover sheet");
        assertThat(Run.read(file, workbook()).text()).contains("freight");
    }

    @Test
    void numbersReadTheSameInEveryLocale() throws IOException {
        Locale usual = Locale.getDefault();
        try (HSSFWorkbook book = new HSSFWorkbook()) {
            book.createSheet("Costs").createRow(0).createCell(0).setCellValue(12.5);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            book.write(bytes);
            Locale.setDefault(Locale.GERMANY);
            assertThat(Run.words(read(bytes.toByteArray()).text())).containsExactly("Costs", "12.5");
        } finally {
            Locale.setDefault(usual);
        }
    }

    @Test
    void anOutlookMailWithAPictureInItsBodyReadsTheSameEachTime() throws IOException {
        byte[] mail = Embedding.mail(Embedding.rtf("\\pard hello " + Embedding.PICTURE));
        assertThat(read(mail).text()).contains("hello").isEqualTo(read(mail).text());
    }

    @Test
    void lockedFilesSaySo() throws IOException, GeneralSecurityException {
        List<byte[]> locked = new ArrayList<>();
        Biff8EncryptionKey.setCurrentUserPassword("secret");
        try {
            locked.add(workbook());
        } finally {
            Biff8EncryptionKey.setCurrentUserPassword(null);
        }
        locked.add(encrypted("secret", ArchiveTest.zip("word/document.xml", new byte[100])));
        locked.add(
                openDocument(
                        "ciphertext",
                        "",
                        "<manifest:file-entry manifest:full-path='content.xml'><manifest:encryption-data/></manifest:file-entry>"));
        for (byte[] file : locked) {
            assertThat(read(file).textProblem()).contains("it is locked by a password");
        }
    }

    @Test
    void realDocumentsReadTheSameWithinAZipAndNeverFailWhenDamaged() throws IOException {
        Random random = new Random(5);
        List<Document> documents = Run.of(Run.sharedData("formats/docs")).documents;
        assertThat(documents).isNotEmpty();
        for (Document document : documents) {
            byte[] bytes = Run.original(document);
            Document zipped = read(ArchiveTest.zip(document.name(), bytes));
            assertThat(zipped.text())
                    .as(document.name())
                    .contains(document.text().strip().split("\n", -1));

            Path damaged = folder.resolve(document.name());
            Document cut = Run.read(damaged, Arrays.copyOf(bytes, bytes.length / 2));
            if (document.name().matches(".*\\.(pdf|...x|odt|msg)")
                    && !cut.text().equals(document.text())) {
                assertThat(cut.textProblem()).as("half of " + document.name()).isPresent();
            }
            random.ints(20, 0, bytes.length).forEach(at -> bytes[at] = (byte) random.nextInt());
            assertThat(Run.original(Run.read(damaged, bytes))).isEqualTo(bytes);
        }
    }
}
