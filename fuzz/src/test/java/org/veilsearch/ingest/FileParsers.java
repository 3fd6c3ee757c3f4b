package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.Uncheck;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERSet;
import org.bouncycastle.asn1.cms.CMSObjectIdentifiers;
import org.bouncycastle.asn1.cms.ContentInfo;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.fuzz.Parser;

/**
 * Ingest's own readers. They run here as they do in a parser process, where the fuzzer could not see them. PDF, Office
 * and Outlook files are left out: other projects parse them, and the process's limits are what contains those.
 */
public final class FileParsers {
    private static final String PAGE = """
            <!doctype html><meta charset="windows-1252"><title>Budget</title>
            <p>Na<b>tural</b> gas<sup>1</sup> <ruby>Tokyo<rt>to</rt></ruby><img alt="Chart"><script/>""";
    private static final String RECORDS =
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?><a xmlns=\"x\" id=\"1\"><!-- note --><code>gas</code>oil</a>";
    private static final String SHEET = """
            <office:spreadsheet xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
             xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"><table table:name="Gas">
            <table-cell office:value="1200"><p>1,200</p></table-cell><h>To<ruby-text>to</ruby-text>kyo</h>
            </table></office:spreadsheet>""";
    private static final String MAIL = """
            From: Ann <ann@example.org>
            Content-Type: multipart/mixed; boundary=b

            --b
            Content-Type: text/html

            <p>Gas</p>
            --b
            Content-Disposition: attachment; filename=prices.csv

            gas;12
            --b--
            """;

    private FileParsers() {}

    public static List<Parser> all() {
        return List.of(
                text("html", "html", PAGE),
                text("xmlf", "xml", RECORDS),
                text("csvf", "csv", "sep=;\nname;price\n\"gas; \"\"wet\"\"\";12\n", "a,b\n1,2\n"),
                text("text", "txt", "\033[1mGas\r\nbegin 644 a.txt\n#0V%T\n`\nend\n-----BEGIN PGP MESSAGE-----\n"),
                Parser.of(
                        "odfx",
                        xml -> read(out -> OpenDocumentExtras.read(() -> new ByteArrayInputStream(xml), out)),
                        SHEET.getBytes(UTF_8)),
                Parser.ofText("type", FileParsers::mendTypesetting, "A well-\nknown price12 of g\uFFFDs"),
                container("mime", "memo.eml", MAIL.getBytes(UTF_8)),
                container("sign", "memo.txt.p7m", signed()),
                container("pack", "files", zip(), gzip(), tar()),
                Parser.ofText(
                        "glob",
                        glob -> Selection.all().excluding(glob).excludes(Path.of("drafts", "memo.tmp")),
                        "**/*.{tmp,b[a-c]k}",
                        "./drafts/"));
    }

    /** Calls the reader itself, since {@link Formats#read} would report any of its faults as a damaged file. */
    private static Parser text(String tag, String extension, String... seeds) {
        return Parser.of(
                tag,
                bytes -> read(out -> {
                    Content content = Content.named("memo." + extension, new ByteArrayInputStream(bytes));
                    TextReader.read(content, Content.headOf(content.in()), out);
                }),
                Stream.of(seeds).map(seed -> seed.getBytes(UTF_8)).toArray(byte[][]::new));
    }

    /** The libraries below these readers fail in many ways on purpose, so only the outcome is checked. */
    private static Parser container(String tag, String name, byte[]... seeds) {
        return Parser.of(
                tag,
                bytes -> {
                    Reading reading =
                            read(out -> Formats.read(Content.named(name, new ByteArrayInputStream(bytes)), out));
                    if (!reading.problem().isEmpty()) {
                        throw new DamagedDataException(reading.problem());
                    }
                },
                seeds);
    }

    private static void mendTypesetting(String text) {
        read(out -> {
            out.append(text);
            Typesetting.joinHyphenated(0, out);
            Typesetting.freeMarkedWords(0, out);
            Parser.check(out.length() <= text.length(), "joining words makes a text longer");
        });
    }

    private static Reading read(IOConsumer<Extraction> reader) {
        Extraction out = new Extraction(Uncheck.get(FileParsers::parserWithoutOcr));
        try {
            reader.accept(out);
        } catch (Extraction.Stop atALimit) {
            Parser.check(!out.result().problem().isEmpty(), "a reading ends early without saying so");
        } catch (IOException e) {
            throw new DamagedDataException(Formats.causeOf(e));
        }
        Reading reading = out.result();
        Parser.check(reading.text().length() <= Limits.TEXT_CHARS + 1, "a text is longer than the limit");
        reading.describe("memo", Instant.EPOCH).build();
        return reading;
    }

    private static ParserMain parserWithoutOcr() throws IOException {
        return new ParserMain(WireParsers.streamOf(WireParsers.written(orders -> {
            Reading.writeText(orders, "", "", "", "");
            orders.writeInt(Limits.parserSeconds());
            orders.writeBoolean(false);
        })));
    }

    private static byte[] signed() {
        ContentInfo content = new ContentInfo(CMSObjectIdentifiers.data, new DEROctetString("Gas".getBytes(UTF_8)));
        return Uncheck.get(() -> new ContentInfo(
                        CMSObjectIdentifiers.signedData,
                        new org.bouncycastle.asn1.cms.SignedData(new DERSet(), content, null, null, new DERSet()))
                .getEncoded());
    }

    private static byte[] zip() {
        return WireParsers.written(out -> {
            try (ZipOutputStream zip = new ZipOutputStream(out)) {
                ZipEntry entry = new ZipEntry("notes/memo.txt");
                entry.setTime(0);
                zip.putNextEntry(entry);
                zip.write("Gas".getBytes(UTF_8));
            }
        });
    }

    private static byte[] gzip() {
        return WireParsers.written(out -> {
            try (GZIPOutputStream gzip = new GZIPOutputStream(out)) {
                gzip.write("Gas".getBytes(UTF_8));
            }
        });
    }

    private static byte[] tar() {
        return WireParsers.written(out -> {
            try (TarArchiveOutputStream tar = new TarArchiveOutputStream(out)) {
                TarArchiveEntry entry = new TarArchiveEntry("memo.txt");
                entry.setModTime(0);
                entry.setSize(3);
                tar.putArchiveEntry(entry);
                tar.write("Gas".getBytes(UTF_8));
                tar.closeArchiveEntry();
            }
        });
    }
}
