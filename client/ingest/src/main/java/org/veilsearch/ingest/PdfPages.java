package org.veilsearch.ingest;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.contentstream.PDFStreamEngine;
import org.apache.pdfbox.contentstream.operator.DrawObject;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.contentstream.operator.state.Concatenate;
import org.apache.pdfbox.contentstream.operator.state.Restore;
import org.apache.pdfbox.contentstream.operator.state.Save;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.rendering.ImageType;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.util.Matrix;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.PDF;

/** Finds the pages of a PDF whose words are not in its text layer, and has them read by OCR or reported. */
final class PdfPages extends PDFStreamEngine {
    /** A scanner's stamp, a page number or a legal exhibit's label is shorter. */
    private static final int STAMP_CHARS = 200;

    private static final float OCR_SCALE = 300f / 72;

    private double pictureArea;

    private PdfPages() {
        List.of(new Concatenate(this), new Save(this), new Restore(this), new DrawObject(this))
                .forEach(this::addOperator);
    }

    static void readMissing(Seekable bytes, Metadata metadata, Extraction out) throws IOException {
        int[] characters = metadata.getIntValues(PDF.CHARACTERS_PER_PAGE);
        int[] unmapped = metadata.getIntValues(PDF.UNMAPPED_UNICODE_CHARS_PER_PAGE);
        int[] doubtful = IntStream.range(0, characters.length)
                .filter(page -> characters[page] < STAMP_CHARS || 5 * unmapped[page] > characters[page])
                .toArray();
        if (doubtful.length == 0) {
            return;
        }
        boolean hasOcr = !out.parser().ocrLanguages.isEmpty();
        int unread = 0;
        boolean isSurelyText = false;
        try (PDDocument pdf = bytes instanceof Seekable.InMemory held
                ? Loader.loadPDF(held.bytes())
                : Loader.loadPDF(((Seekable.OnDisk) bytes).file().toFile())) {
            PDFRenderer renderer = new PDFRenderer(pdf);
            renderer.setSubsamplingAllowed(true);
            for (int number : doubtful) {
                PDPage page = pdf.getPage(number);
                PDRectangle box = page.getCropBox();
                double area = (double) box.getWidth() * box.getHeight();
                boolean hidesText = 5 * unmapped[number] > characters[number] || 2 * pictureArea(page) > area;
                float scale = (float) Math.min(OCR_SCALE, Math.sqrt(Ocr.MAX_PIXELS / area));
                if ((hidesText || characters[number] == 0)
                        && !(hasOcr
                                && page.hasContents()
                                && Ocr.readPage(() -> renderer.renderImage(number, scale, ImageType.GRAY), out))) {
                    unread++;
                    isSurelyText |= hidesText && !hasOcr;
                }
            }
        }
        // A few blank pages are usual, as are pictures in which OCR finds nothing.
        if (unread == characters.length) {
            out.problem("has no text layer, as with a scan");
        } else if (isSurelyText || 2 * unread > characters.length) {
            out.problem("has no text layer on " + unread + " of its " + characters.length + " pages");
        }
    }

    private static double pictureArea(PDPage page) throws IOException {
        PdfPages measure = new PdfPages();
        measure.processPage(page);
        return measure.pictureArea;
    }

    @Override
    protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
        if (operator.getName().equals("BI")
                || (operator.getName().equals("Do")
                        && !operands.isEmpty()
                        && operands.get(0) instanceof COSName name
                        && getResources().isImageXObject(name))) {
            Matrix place = getGraphicsState().getCurrentTransformationMatrix();
            pictureArea += Math.abs(place.getScalingFactorX() * place.getScalingFactorY());
        }
        super.processOperator(operator, operands);
    }
}
