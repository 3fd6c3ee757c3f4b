package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.util.ZipEntrySource;
import org.apache.poi.openxml4j.util.ZipFileZipEntrySource;
import org.apache.poi.poifs.crypt.Decryptor;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.filesystem.DirectoryEntry;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.poifs.filesystem.DocumentEntry;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.tika.detect.microsoft.POIFSContainerDetector;
import org.apache.tika.exception.TikaException;
import org.apache.tika.extractor.EmbeddedDocumentExtractor;
import org.apache.tika.io.CacheMemoryBudget;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.HttpHeaders;
import org.apache.tika.metadata.MAPI;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.mime.MediaType;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.parser.microsoft.OfficeParser;
import org.apache.tika.parser.microsoft.OfficeParserConfig;
import org.apache.tika.parser.microsoft.OldExcelParser;
import org.apache.tika.parser.microsoft.TNEFParser;
import org.apache.tika.parser.microsoft.ooxml.OOXMLExtractor;
import org.apache.tika.parser.microsoft.ooxml.OOXMLParser;
import org.apache.tika.parser.microsoft.ooxml.OPCPackageWrapper;
import org.apache.tika.parser.microsoft.ooxml.xwpf.ml2006.Word2006MLParser;
import org.apache.tika.parser.microsoft.rtf.RTFParser;
import org.apache.tika.parser.microsoft.xml.SpreadsheetMLParser;
import org.apache.tika.parser.microsoft.xml.WordMLParser;
import org.apache.tika.parser.odf.FlatOpenDocumentParser;
import org.apache.tika.parser.odf.OpenDocumentParser;
import org.apache.tika.parser.pages.TextPolicy;
import org.apache.tika.parser.pdf.PDFParser;
import org.apache.tika.parser.pdf.PDFParserConfig;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/**
 * Reads a document through one of Tika's parsers. They are named here and not discovered, so that nothing else on the
 * class path, such as a parser that starts a program, ever runs. Embedded files go back to {@link Formats}.
 */
final class OfficeReader implements EmbeddedDocumentExtractor {
    private static final Set<MediaType> READABLE_OLE = Set.of(
            POIFSContainerDetector.DOC,
            POIFSContainerDetector.XLS,
            POIFSContainerDetector.PPT,
            POIFSContainerDetector.MSG,
            POIFSContainerDetector.PUB,
            POIFSContainerDetector.VSD,
            POIFSContainerDetector.OOXML_PROTECTED,
            POIFSContainerDetector.DRM_ENCRYPTED);
    private static final int PDF_TAIL_BYTES = 4096;

    /** Room for the copies that Tika makes of the largest part. Without it, Tika would turn to temporary files. */
    private static final long TIKA_MEMORY_BYTES = 4L * Limits.BUFFERED_BYTES;

    private static final Set<String> FURNITURE =
            Set.of("THUMBNAIL", "FONT", "MACRO", "METADATA", "RENDERING", "VERSION");

    private final OfficeFormat format;
    private final Extraction out;
    private boolean isMail;

    private OfficeReader(OfficeFormat format, Extraction out) {
        this.format = format;
        this.out = out;
        isMail = format == OfficeFormat.TNEF;
    }

    static void read(OfficeFormat format, Seekable bytes, Extraction out) throws IOException {
        if (format == OfficeFormat.PDF && !hasPdfEnd(bytes)) {
            out.problem(Extraction.DAMAGED);
        }
        int start = out.length();
        Metadata metadata = new OfficeReader(format, out).parse(bytes, true);
        if (out.isStopped()) {
            return;
        } else if (format == OfficeFormat.PDF) {
            PdfPages.readMissing(bytes, metadata, out);
            Typesetting.joinHyphenated(start, out);
        } else if (format == OfficeFormat.FLAT_OPEN_DOCUMENT) {
            OpenDocumentExtras.read(bytes::openForTika, out);
        }
        // A sheet's or a cell's name is no word with a footnote.
        if (!String.valueOf(metadata.get(HttpHeaders.CONTENT_TYPE)).matches(".*(excel|spreadsheet).*")) {
            Typesetting.freeMarkedWords(start, out);
        }
    }

    /** PDFBox reads what is left of a truncated file without a word. */
    private static boolean hasPdfEnd(Seekable bytes) throws IOException {
        try (SeekableByteChannel channel = bytes.openChannel()) {
            channel.position(Math.max(0, channel.size() - PDF_TAIL_BYTES));
            return new String(Channels.newInputStream(channel).readAllBytes(), ISO_8859_1).contains("%%EOF");
        }
    }

    private Metadata parse(Seekable bytes, boolean mustBeReadable) throws IOException {
        Metadata metadata = new Metadata();
        try (TikaInputStream in = format == OfficeFormat.OLE ? bytes.openOleForTika() : bytes.openForTika()) {
            if (format == OfficeFormat.OFFICE_OPEN_XML) {
                openPackage(bytes, in);
            }
            parse(in, metadata, mustBeReadable);
        }
        return metadata;
    }

    /** Left to itself, Tika would copy an attachment's plaintext to a temporary file to open it. */
    private static void openPackage(Seekable bytes, TikaInputStream in) throws IOException {
        SeekableByteChannel channel = bytes.openChannel();
        in.addCloseableResource(channel);
        try {
            ZipFile zip = ZipFile.builder().setSeekableByteChannel(channel).get();
            ZipEntrySource parts =
                    StrictPackage.isStrict(zip) ? new StrictPackage(zip) : new ZipFileZipEntrySource(zip);
            in.setOpenContainer(new OPCPackageWrapper(OPCPackage.open(parts)));
        } catch (InvalidFormatException e) {
            throw new IOException(e);
        }
    }

    private void parse(TikaInputStream in, Metadata metadata, boolean mustBeReadable) throws IOException {
        ParseContext context = context();
        if (format == OfficeFormat.OLE) {
            MediaType type = new POIFSContainerDetector().detect(in, metadata, context);
            if (!READABLE_OLE.contains(type)) {
                if (mustBeReadable) {
                    out.problem(in.getOpenContainer() == null ? Extraction.DAMAGED : Extraction.UNKNOWN_FORMAT);
                }
                return;
            }
            if (type.equals(POIFSContainerDetector.OOXML_PROTECTED)) {
                readProtected(in);
                return;
            }
            isMail = type.equals(POIFSContainerDetector.MSG);
            metadata.set(HttpHeaders.CONTENT_TYPE, type.toString());
        }
        if (isMail) {
            out.mail(null);
        }
        try {
            List<DocumentEntry> packages = format == OfficeFormat.OLE ? OlePackages.take(rootOf(in)) : List.of();
            if (isMail && format == OfficeFormat.OLE) {
                readBodyIfItEmbeds(rootOf(in));
            }
            if (POIFSContainerDetector.XLS.toString().equals(metadata.get(HttpHeaders.CONTENT_TYPE))) {
                CellValues.readAhead(rootOf(in), context.get(OfficeParserConfig.class), out);
            }
            OOXMLExtractor workbook = in.getOpenContainer() instanceof OPCPackageWrapper file
                    ? CellValues.extractor(file.getOPCPackage(), context, out)
                    : null;
            if (workbook == null) {
                parser().parse(in, new XhtmlText(out), metadata, context);
            } else {
                metadata.set(HttpHeaders.CONTENT_TYPE, POIFSContainerDetector.XLS.toString());
                workbook.getMetadataExtractor().extract(metadata);
                workbook.getXHTML(new XhtmlText(out), metadata, context);
            }
            OlePackages.read(packages, out);
            OfficeMetadata.reportGaps(metadata, format, out);
        } catch (TikaException | SAXException | IOException | RuntimeException e) {
            if (!out.isStopped()) {
                out.problem(Formats.causeOf(e));
            }
        } finally {
            OfficeMetadata.describe(metadata, isMail, out);
        }
    }

    private void readBodyIfItEmbeds(DirectoryNode mail) throws IOException, SAXException, TikaException {
        Optional<byte[]> body = OutlookBody.takeIfItEmbeds(mail);
        if (body.isPresent()) {
            try (TikaInputStream rtf = TikaInputStream.get(body.get())) {
                ParseContext context = new OfficeReader(OfficeFormat.RTF, out).context();
                new RTFParser().parse(rtf, new XhtmlText(out), new Metadata(), context);
            }
        }
    }

    private static DirectoryNode rootOf(TikaInputStream in) {
        return in.getOpenContainer() instanceof POIFSFileSystem whole
                ? whole.getRoot()
                : (DirectoryNode) in.getOpenContainer();
    }

    /** A file that is only protected from changes has a fixed password. Tika would decrypt it to a temporary file. */
    private void readProtected(TikaInputStream in) throws IOException {
        DirectoryNode root = rootOf(in);
        try {
            Decryptor decryptor = new EncryptionInfo(root).getDecryptor();
            if (!decryptor.verifyPassword(Decryptor.DEFAULT_PASSWORD)) {
                out.problem(Extraction.LOCKED);
                return;
            }
            try (InputStream plain = decryptor.getDataStream(root)) {
                ZipReader.read(Content.named("", plain), out);
            }
        } catch (GeneralSecurityException | org.apache.poi.EncryptedDocumentException e) {
            out.problem(Extraction.LOCKED);
        }
    }

    private Parser parser() {
        return switch (format) {
            case PDF -> new PDFParser(pdfSettings());
            case RTF -> new RTFParser();
            case OLE -> new OfficeParser();
            case OLD_EXCEL -> new OldExcelParser();
            case TNEF -> new TNEFParser();
            case EXCEL_XML -> new SpreadsheetMLParser();
            case WORD_2003_XML -> new WordMLParser();
            case WORD_2006_XML -> new Word2006MLParser();
            case FLAT_OPEN_DOCUMENT -> new FlatOpenDocumentParser();
            case OFFICE_OPEN_XML -> new OOXMLParser();
            case OPEN_DOCUMENT -> new OpenDocumentParser();
        };
    }

    private static PDFParserConfig pdfSettings() {
        PDFParserConfig config = new PDFParserConfig();
        config.setMaxMainMemoryBytes(-1);
        config.setDetectAngles(true);
        // Some programs make a letter bold by printing it twice.
        config.setSuppressDuplicateOverlappingText(true);
        config.pages().setText(TextPolicy.EXTRACT);
        return config;
    }

    private ParseContext context() {
        OfficeParserConfig office = new OfficeParserConfig();
        // A reading aid glued to its word would hide the word.
        office.setConcatenatePhoneticRuns(false);
        ParseContext context = new ParseContext();
        context.set(OfficeParserConfig.class, office);
        context.set(EmbeddedDocumentExtractor.class, this);
        context.set(CacheMemoryBudget.class, new CacheMemoryBudget(TIKA_MEMORY_BYTES));
        return context;
    }

    @Override
    public boolean shouldParseEmbedded(Metadata metadata, ParseContext context) {
        return !FURNITURE.contains(String.valueOf(metadata.get(TikaCoreProperties.EMBEDDED_RESOURCE_TYPE)));
    }

    @Override
    public void parseEmbedded(
            TikaInputStream in, ContentHandler handler, Metadata metadata, ParseContext context, boolean outputHtml)
            throws IOException {
        if (!shouldParseEmbedded(metadata, context)) {
            return;
        }
        String name = Objects.requireNonNullElse(metadata.get(TikaCoreProperties.RESOURCE_NAME_KEY), "");
        boolean isAttachment = isMail ? metadata.get(MAPI.ATTACH_CONTENT_ID) == null : format == OfficeFormat.PDF;
        if (isAttachment) {
            out.appendLine(name);
            out.attachment(name);
        }
        // A document's illustrations, equations and drawing objects are not expected to be searchable.
        OfficeReader object = new OfficeReader(OfficeFormat.OLE, out);
        if (in.getOpenContainer() instanceof DirectoryEntry) {
            Formats.attemptPart(name, () -> object.parse(in, new Metadata(), false), out);
            return;
        }
        Content part = Content.named(name, in);
        String head = Content.headOf(part.in());
        if (OfficeFormat.of(name, head, Formats.typeOf(head)) == OfficeFormat.OLE) {
            Formats.attemptPart(name, () -> Seekable.with(part, out, bytes -> object.parse(bytes, isAttachment)), out);
        } else if (isAttachment || Formats.isReadable(part)) {
            out.inPart(name, () -> Formats.read(part, out));
        }
    }
}
