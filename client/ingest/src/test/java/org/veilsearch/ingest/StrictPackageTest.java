package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsearch.sdk.Document;

class StrictPackageTest {
    private static final String STRICT = "http://purl.oclc.org/ooxml/";
    private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006/";

    @TempDir
    Path folder;

    @Test
    void aWorkbookGivesItsCellsAndDates() throws IOException {
        assertThat(
                        words(
                                "spreadsheetml",
                                new Part(
                                        "xl",
                                        "workbook",
                                        "sheet.main",
                                        "<sheets><sheet name='Costs' sheetId='1' r:id='one'/></sheets>"),
                                "worksheet",
                                new Part(
                                        "xl",
                                        "worksheet",
                                        "worksheet",
                                        "<sheetData><row r='1'><c r='A1' t='inlineStr'><is><t>freight</t></is></c>"
                                                + "<c r='B1' t='d'><v>2001-05-14</v></c><c r='C1'><v>42</v></c></row></sheetData>")))
                .containsExactly("Costs", "freight", "2001", "05", "14", "42");
    }

    @Test
    void aPresentationGivesItsSlides() throws IOException {
        assertThat(
                        words(
                                "presentationml",
                                new Part(
                                        "ppt",
                                        "presentation",
                                        "presentation.main",
                                        "<sldIdLst><sldId id='256' r:id='one'/></sldIdLst>"),
                                "slide",
                                new Part(
                                        "ppt",
                                        "sld",
                                        "slide",
                                        "<cSld><spTree><sp><txBody><a:p><a:r><a:t>outlook</a:t></a:r></a:p></txBody></sp></spTree></cSld>")))
                .containsExactly("outlook");
    }

    @Test
    void aDocumentGivesItsHeaderToo() throws IOException {
        assertThat(words(
                        "wordprocessingml",
                        new Part("word", "document", "document.main", "<body><p><r><t>offer</t></r></p></body>"),
                        "header",
                        new Part("word", "hdr", "header", "<p><r><t>draft</t></r></p>")))
                .containsExactly("draft", "offer");
    }

    private List<String> words(String vocabulary, Part main, String relation, Part child) throws IOException {
        Map<String, String> entries = new TreeMap<>(Map.of(
                "[Content_Types].xml",
                "<Types xmlns='" + PACKAGE + "content-types'><Default Extension='rels' ContentType='"
                        + "application/vnd.openxmlformats-package.relationships+xml'/>"
                        + main.declaration(vocabulary) + child.declaration(vocabulary) + "</Types>",
                "_rels/.rels",
                relationship("officeDocument", main),
                main.folder + "/_rels/" + main.root + ".xml.rels",
                relationship(relation, child),
                main.path(),
                main.xml(vocabulary),
                child.path(),
                child.xml(vocabulary)));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(UTF_8));
            }
        }
        Document document = Run.read(folder.resolve("strict"), bytes.toByteArray());
        assertThat(document.textProblem()).isEmpty();
        return Run.words(document.text());
    }

    private static String relationship(String type, Part target) {
        return "<Relationships xmlns='" + PACKAGE + "relationships'><Relationship Id='one' Type='" + STRICT
                + "officeDocument/relationships/" + type + "' Target='/" + target.path() + "'/></Relationships>";
    }

    private record Part(String folder, String root, String type, String content) {
        String path() {
            return folder + "/" + root + ".xml";
        }

        String declaration(String vocabulary) {
            return "<Override PartName='/" + path() + "' ContentType='application/vnd.openxmlformats-officedocument."
                    + vocabulary + "." + type + "+xml'/>";
        }

        String xml(String vocabulary) {
            return "<" + root + " xmlns='" + STRICT + vocabulary + "/main' xmlns:a='" + STRICT
                    + "drawingml/main' xmlns:r='" + STRICT + "officeDocument/relationships'>" + content + "</" + root
                    + ">";
        }
    }
}
