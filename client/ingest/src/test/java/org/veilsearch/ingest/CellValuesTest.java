package org.veilsearch.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.sdk.Document;

class CellValuesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "false|48250|#,##0.00|48,250.00 48250",
                "false|0.125|0%|13 0.125",
                "false|42|General|42",
                "false|45366|d-mmm-yy|15 Mar 24 2024 03 15",
                "true|43904|d-mmm-yy|15 Mar 24 2024 03 15",
                "true|43904|m/d/yy|3 15 24 2024 03 15",
                "false|0.5|h:mm|12 00"
            })
    void aCellGivesItsShownFormAndItsValue(boolean isFrom1904, double value, String format, String expected)
            throws IOException {
        for (byte[] file : List.of(binary(isFrom1904, value, format), xml(isFrom1904, value, format))) {
            assertThat(Run.words(Run.read(folder.resolve("book"), file).text()))
                    .containsExactlyInAnyOrder(("Sheet1 " + expected).split(" "));
        }
    }

    @ParameterizedTest
    @CsvSource({"testEXCEL_95.xls,Foglio1", "testEXCEL_various.xlsb,2017-03-09"})
    void otherKindsOfWorkbookAreRead(String name, String expected) throws IOException {
        Document book = Run.read(folder.resolve("book"), Run.tikaFile(name));
        assertThat(book.text()).contains(expected);
        assertThat(book.textProblem()).isEmpty();
    }

    private static byte[] binary(boolean isFrom1904, double value, String format) throws IOException {
        try (HSSFWorkbook book = new HSSFWorkbook()) {
            ((DateWindow1904Record) book.getInternalWorkbook().findFirstRecordBySid(DateWindow1904Record.sid))
                    .setWindowing((short) (isFrom1904 ? 1 : 0));
            CellStyle style = book.createCellStyle();
            style.setDataFormat(book.createDataFormat().getFormat(format));
            Cell cell = book.createSheet("Sheet1").createRow(0).createCell(0);
            cell.setCellValue(value);
            cell.setCellStyle(style);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            book.write(bytes);
            return bytes.toByteArray();
        }
    }

    private static byte[] xml(boolean isFrom1904, double value, String format) throws IOException {
        String schemas = "http://schemas.openxmlformats.org/";
        String main = " xmlns='" + schemas + "spreadsheetml/2006/main'";
        String links = "<Relationships xmlns='" + schemas + "package/2006/relationships'>%s</Relationships>";
        String link =
                "<Relationship Id='%1$s' Type='" + schemas + "officeDocument/2006/relationships/%1$s' Target='%2$s'/>";
        String type =
                "<Override PartName='/xl/%s.xml' ContentType='application/vnd.openxmlformats-officedocument.spreadsheetml.%s+xml'/>";
        return ArchiveTest.zip(Map.of(
                "[Content_Types].xml",
                "<Types xmlns='" + schemas
                        + "package/2006/content-types'><Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>"
                        + type.formatted("workbook", "sheet.main") + type.formatted("sheet", "worksheet")
                        + type.formatted("styles", "styles") + "</Types>",
                "_rels/.rels",
                links.formatted(link.formatted("officeDocument", "xl/workbook.xml")),
                "xl/_rels/workbook.xml.rels",
                links.formatted(link.formatted("worksheet", "sheet.xml") + link.formatted("styles", "styles.xml")),
                "xl/workbook.xml",
                "<workbook" + main + " xmlns:r='" + schemas
                        + "officeDocument/2006/relationships'><workbookPr date1904='" + isFrom1904
                        + "'/><sheets><sheet name='Sheet1' sheetId='1' r:id='worksheet'/></sheets></workbook>",
                "xl/sheet.xml",
                "<worksheet" + main + "><sheetData><row r='1'><c r='A1' s='0'><v>" + value
                        + "</v></c></row></sheetData></worksheet>",
                "xl/styles.xml",
                "<styleSheet" + main + "><numFmts><numFmt numFmtId='170' formatCode='" + format
                        + "'/></numFmts><cellXfs><xf numFmtId='170'/></cellXfs></styleSheet>"));
    }
}
