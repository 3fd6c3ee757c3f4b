package org.veilsearch.ingest;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Map;
import org.apache.commons.io.function.IOConsumer;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDDocumentNameDictionary;
import org.apache.pdfbox.pdmodel.PDEmbeddedFilesNameTreeNode;
import org.apache.pdfbox.pdmodel.common.filespecification.PDComplexFileSpecification;
import org.apache.pdfbox.pdmodel.common.filespecification.PDEmbeddedFile;
import org.apache.poi.poifs.filesystem.DirectoryEntry;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/** Files with pictures, objects and other files within them. */
final class Embedding {
    static final String PICTURE = "{\\pict\\pngblip 89504e470d0a1a0a}";

    private static final String RTF_BODY = "__substg1.0_10090102";
    private static final String ATTACHMENT = "__attach_version1.0_#00000000";

    private Embedding() {}

    static byte[] rtf(String body) {
        return ("{\\rtf1\\ansi" + body + "}").getBytes(UTF_8);
    }

    /** An RTF group that holds a workbook, after the header of OLE 1. */
    static String object(byte[] workbook) {
        byte[] type = "Excel.Sheet.8\0".getBytes(UTF_8);
        ByteBuffer data =
                ByteBuffer.allocate(24 + type.length + workbook.length).order(LITTLE_ENDIAN);
        data.putInt(0x501)
                .putInt(2)
                .putInt(type.length)
                .put(type)
                .putLong(0)
                .putInt(workbook.length)
                .put(workbook);
        return "{\\object\\objemb{\\*\\objdata " + HexFormat.of().formatHex(data.array()) + "}}";
    }

    /** An Outlook mail, which like a real one has its body as plain text too. */
    static byte[] mail(byte[] rtf) throws IOException {
        return ole(root -> addBodies(root, rtf));
    }

    static byte[] mailWithHtml(byte[] rtf, String html) throws IOException {
        return ole(root -> {
            addBodies(root, rtf);
            add(root, "__substg1.0_10130102", html.getBytes(UTF_8));
        });
    }

    static byte[] forwardedMail(byte[] rtf) throws IOException {
        return ole(root -> {
            add(root, "__substg1.0_1000001F", "see".getBytes(UTF_16LE));
            addBodies(root.createDirectory(ATTACHMENT).createDirectory("__substg1.0_3701000D"), rtf);
        });
    }

    /** A binary workbook with an Office Open XML file as an object. */
    static byte[] workbookWith(byte[] document) throws IOException {
        try (POIFSFileSystem book = new POIFSFileSystem(new ByteArrayInputStream(OfficeTest.workbook()))) {
            add(book.createDirectory("MBD00000001"), "Package", document);
            return bytesOf(book);
        }
    }

    static byte[] pdfWith(byte[] attachment) throws IOException {
        try (PDDocument pdf = Loader.loadPDF(OfficeTest.pdf(0))) {
            PDComplexFileSpecification file = new PDComplexFileSpecification();
            file.setFile("annex");
            file.setEmbeddedFile(new PDEmbeddedFile(pdf, new ByteArrayInputStream(attachment)));
            PDEmbeddedFilesNameTreeNode files = new PDEmbeddedFilesNameTreeNode();
            files.setNames(Map.of("annex", file));
            PDDocumentNameDictionary names = new PDDocumentNameDictionary(pdf.getDocumentCatalog());
            names.setEmbeddedFiles(files);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            pdf.save(bytes);
            return bytes.toByteArray();
        }
    }

    /** A winmail.dat with one attachment, named "annex". */
    static byte[] winmail(byte[] attachment) {
        ByteBuffer file = ByteBuffer.allocate(59 + attachment.length).order(LITTLE_ENDIAN);
        file.putInt(0x223e9f78).putShort((short) 1);
        addAttribute(file, 0x69002, new byte[14]);
        addAttribute(file, 0x18010, "annex\0".getBytes(UTF_8));
        addAttribute(file, 0x6800f, attachment);
        return file.array();
    }

    private static void addAttribute(ByteBuffer winmail, int typeAndName, byte[] value) {
        int checksum = 0;
        for (byte each : value) {
            checksum += Byte.toUnsignedInt(each);
        }
        winmail.put((byte) 2)
                .putInt(typeAndName)
                .putInt(value.length)
                .put(value)
                .putShort((short) checksum);
    }

    private static void addBodies(DirectoryEntry mail, byte[] rtf) throws IOException {
        ByteBuffer uncompressed = ByteBuffer.allocate(16 + rtf.length).order(LITTLE_ENDIAN);
        uncompressed
                .putInt(rtf.length + 12)
                .putInt(rtf.length)
                .put("MELA".getBytes(UTF_8))
                .putInt(0)
                .put(rtf);
        add(mail, RTF_BODY, uncompressed.array());
        add(mail, "__substg1.0_1000001F", "plain".getBytes(UTF_16LE));
    }

    private static void add(DirectoryEntry folder, String name, byte[] bytes) throws IOException {
        folder.createDocument(name, new ByteArrayInputStream(bytes));
    }

    private static byte[] ole(IOConsumer<DirectoryEntry> fill) throws IOException {
        try (POIFSFileSystem file = new POIFSFileSystem()) {
            fill.accept(file.getRoot());
            return bytesOf(file);
        }
    }

    private static byte[] bytesOf(POIFSFileSystem file) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        file.writeFilesystem(bytes);
        return bytes.toByteArray();
    }
}
