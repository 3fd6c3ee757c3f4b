package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.graphics.image.LosslessFactory;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.Document;

/** What a page's layout does to its words, and pages that are only pictures. */
@Isolated("It sets system properties")
class PdfTest {
    private static final String SENTENCE = "BT /F 24 Tf 72 700 Td (The turbine overhaul is postponed) Tj ET";

    @TempDir
    Path folder;

    /** One page with the font F, and the form X, which has the same resources. */
    static byte[] pdf(int rotation, String page, String form) {
        String resources =
                "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>/XObject<</X 5 0 R>>>>";
        return ("%PDF-1.5\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj\n"
                        + "3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Rotate " + rotation + resources
                        + "/Contents 4 0 R>> endobj\n"
                        + "4 0 obj <</Length " + page.length() + ">> stream\n" + page + "\nendstream endobj\n"
                        + "5 0 obj <</Subtype/Form/BBox[0 0 595 842]" + resources + "/Length " + form.length()
                        + ">> stream\n" + form + "\nendstream endobj\n"
                        + "trailer <</Root 1 0 R>>\n%%EOF\n")
                .getBytes(ISO_8859_1);
    }

    private Document read(byte[] file) throws IOException {
        return Run.read(folder.resolve("file"), file);
    }

    @ParameterizedTest
    @CsvSource({"0,0 -1 1 0", "0,-1 0 0 -1", "0,.866 .5 -.5 .866", "90,1 0 0 1", "270,0 1 -1 0"})
    void rotatedTextKeepsItsWords(int rotation, String matrix) throws IOException {
        assertThat(Run.words(
                        read(pdf(rotation, "BT /F 11 Tf " + matrix + " 300 400 Tm (Forklift and conveyor) Tj ET", ""))
                                .text()))
                .containsExactly("Forklift", "and", "conveyor");
    }

    @Test
    void aHyphenAtALinesEndMayOrMayNotBeTheWords() throws IOException {
        assertThat(read(pdf(
                                0,
                                "BT /F 11 Tf 14 TL 72 700 Td (its insur-) Tj T* (ance is well-) Tj T* (known) Tj ET",
                                ""))
                        .text())
                .contains("its insurance is", "well-known");
    }

    @Test
    void aWordPrintedTwiceOrWithAFootnoteIsStillTheWord() throws IOException {
        String twice =
                "BT /F 14 Tf 72 700 Td (Overdue) Tj .3 0 Td (Overdue) Tj 0 -40 Td (Ferrand) Tj /F 8 Tf 4 Ts (2) Tj ET";
        assertThat(Run.words(read(pdf(0, twice, "")).text()))
                .containsOnlyOnce("Overdue")
                .contains("Ferrand");
    }

    @Test
    void withoutOcrAScanIsReportedDespiteItsStamp() throws IOException {
        byte[] scan = scanAfterATextPage();
        Run.with("veilsearch.ocr", "off", () -> {
            assertThat(read(scan).textProblem()).contains("it has no text layer on 1 of its 2 pages");
            assertThat(read(picture("png", 0)).textProblem())
                    .contains("it is a picture, and text in pictures is read only with OCR");
        });
    }

    @Test
    void ocrReadsScansAndPicturesAlsoWithinOtherFiles() throws IOException {
        requireTesseract();
        for (byte[] file :
                List.of(scanAfterATextPage(), ArchiveTest.zip("a.jpg", picture("jpeg", 0)), picture("tiff", 90))) {
            Document document = read(file);
            assertThat(document.textProblem()).isEmpty();
            assertThat(document.text()).contains("turbine overhaul");
        }
        ByteArrayOutputStream blank = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(50, 50, BufferedImage.TYPE_INT_ARGB), "png", blank);
        assertThat(read(blank.toByteArray()).textProblem()).contains("it is a picture in which OCR finds no text");
    }

    @Test
    void aRealScanIsFoundByItsWords() {
        requireTesseract();
        assertThat(Run.of(Run.sharedData("formats/docs/tika-testOCR.pdf"))
                        .documents
                        .get(0)
                        .text())
                .contains("Happy New Year");
    }

    @Test
    void aLanguageThatIsNotInstalledIsRefused() throws IOException {
        Run.with(
                "veilsearch.ocr",
                "eng+none",
                () -> assertThatThrownBy(() -> read(OfficeTest.pdf(0)))
                        .isInstanceOf(VeilsearchException.class)
                        .hasMessageContaining("VEILSEARCH_OCR is 'eng+none'"));
    }

    private static void requireTesseract() {
        assumeTrue(
                Boolean.getBoolean("veilsearch.test.everything")
                        || Ocr.installedLanguages().contains("eng"),
                "Tesseract is not installed");
    }

    private static BufferedImage photograph(int rotation) throws IOException {
        try (PDDocument page = Loader.loadPDF(pdf(rotation, SENTENCE, ""))) {
            return new PDFRenderer(page).renderImage(0, 1.5f);
        }
    }

    private static byte[] picture(String format, int rotation) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(photograph(rotation), format, bytes);
        return bytes.toByteArray();
    }

    private static byte[] scanAfterATextPage() throws IOException {
        try (PDDocument pdf = Loader.loadPDF(OfficeTest.pdf(0));
                PDDocument stamp = Loader.loadPDF(pdf(0, "BT /F 8 Tf 400 20 Td (Exhibit 4) Tj ET", ""))) {
            PDPage page = pdf.importPage(stamp.getPage(0));
            try (PDPageContentStream content =
                    new PDPageContentStream(pdf, page, PDPageContentStream.AppendMode.PREPEND, true)) {
                content.drawImage(LosslessFactory.createFromImage(pdf, photograph(0)), 0, 0, 595, 842);
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            pdf.save(bytes);
            return bytes.toByteArray();
        }
    }
}
