package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.Color;
import java.awt.Graphics;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.apache.commons.io.function.IOSupplier;
import org.veilsearch.core.VeilsearchException;

/** The reading of scans and pictures, by the program Tesseract where it is installed. */
public final class Ocr {
    /** More than an A3 page has at 300 dots an inch. A larger picture is scaled down. */
    static final double MAX_PIXELS = 20e6;

    /** Each language adds about the time of the first. */
    private static final int MOST_LANGUAGES_UNASKED = 3;

    private Ocr() {}

    /** The languages that Tesseract has here. Empty if it is not installed. */
    public static List<String> installedLanguages() {
        return Installed.LANGUAGES;
    }

    /**
     * The languages in use, such as {@code eng+deu}. Empty if {@code VEILSEARCH_OCR} is {@code off} or there is no
     * Tesseract.
     *
     * @throws VeilsearchException if that variable names a language that is not installed
     */
    public static String languages() {
        String wanted = Limits.setting("VEILSEARCH_OCR", "");
        if (wanted.equalsIgnoreCase("off")) {
            return "";
        }
        List<String> installed = installedLanguages();
        if (wanted.isEmpty()) {
            boolean isTooMany = installed.size() > MOST_LANGUAGES_UNASKED;
            return isTooMany && installed.contains("eng") ? "eng" : String.join("+", installed);
        } else if (!installed.containsAll(List.of(wanted.split("\\+", -1)))) {
            throw new VeilsearchException("VEILSEARCH_OCR is '" + wanted + "', but Tesseract "
                    + (installed.isEmpty() ? "is not installed" : "has only " + String.join("+", installed))
                    + "; install what is missing, or set it to installed languages or to off");
        }
        return wanted;
    }

    /** Reads a picture file. It is decoded here, within this process's limits, and Tesseract gets only pixels. */
    static void readPicture(InputStream in, Extraction out) throws IOException {
        if (out.parser().ocrLanguages.isEmpty()) {
            out.problem("is a picture, and text in pictures is read only with OCR");
            return;
        }
        try (ImageInputStream picture = new MemoryCacheImageInputStream(in)) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(picture);
            if (!readers.hasNext()) {
                out.problem("is a picture in a format that OCR cannot read");
                return;
            }
            ImageReader reader = readers.next();
            reader.setInput(picture, false, true);
            int pages = reader.getFormatName().matches("(?i)tiff?") ? reader.getNumImages(true) : 1;
            boolean found = false;
            for (int i = 0; i < pages; i++) {
                int page = i;
                ImageReadParam smaller = reader.getDefaultReadParam();
                int step = (int) Math.ceil(Math.sqrt(reader.getWidth(i) / MAX_PIXELS * reader.getHeight(i)));
                smaller.setSourceSubsampling(step, step, 0, 0);
                found |= readPage(() -> reader.read(page, smaller), out);
            }
            if (!found) {
                out.problem("is a picture in which OCR finds no text");
            }
        }
    }

    /** Whether any text was found. */
    static boolean readPage(IOSupplier<BufferedImage> page, Extraction out) throws IOException {
        int start = out.length();
        if (!out.parser().ocr(() -> out.appendLine(recognise(page.get(), out)))) {
            out.problem(
                    "needs more than " + Limits.OCR_SECONDS / 60 + " minutes of OCR, and the rest is not searchable");
        }
        return !out.textBetween(start, out.length()).isBlank();
    }

    /** Through pipes, because Tika's parser for Tesseract puts the picture and its text in temporary files. */
    private static String recognise(BufferedImage picture, Extraction out) throws IOException {
        BufferedImage grey = new BufferedImage(picture.getWidth(), picture.getHeight(), BufferedImage.TYPE_BYTE_GRAY);
        Graphics canvas = grey.getGraphics();
        canvas.drawImage(picture, 0, 0, Color.WHITE, null);
        canvas.dispose();
        // Mode 1 also finds out which way up the page is.
        Process tesseract = tesseract("stdin", "stdout", "--psm", "1", "-l", out.parser().ocrLanguages);
        try (InputStream text = tesseract.getInputStream()) {
            try (OutputStream pixels = tesseract.getOutputStream()) {
                pixels.write(("P5 " + grey.getWidth() + " " + grey.getHeight() + " 255\n").getBytes(US_ASCII));
                pixels.write(((DataBufferByte) grey.getRaster().getDataBuffer()).getData());
            }
            String words = new String(text.readAllBytes(), UTF_8).strip();
            if (tesseract.onExit().join().exitValue() != 0) {
                out.problem("has a page on which Tesseract fails");
            }
            return words;
        } finally {
            tesseract.destroyForcibly();
        }
    }

    private static Process tesseract(String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder("tesseract").redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.command().addAll(List.of(arguments));
        // Its threads spin while they wait, which is slower on a busy machine.
        builder.environment().put("OMP_THREAD_LIMIT", "1");
        return builder.start();
    }

    private static final class Installed {
        static final List<String> LANGUAGES = list();

        private static List<String> list() {
            try (InputStream names = tesseract("--list-langs").getInputStream()) {
                // Neither the heading nor the models for orientation and equations are languages.
                return new String(names.readAllBytes(), UTF_8)
                        .lines()
                        .filter(line -> line.matches("\\S+") && !line.matches("osd|equ"))
                        .toList();
            } catch (IOException notInstalled) {
                return List.of();
            }
        }
    }
}
