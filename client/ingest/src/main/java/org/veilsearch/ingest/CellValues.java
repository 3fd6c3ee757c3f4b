package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.poi.hssf.eventusermodel.FormatTrackingHSSFListener;
import org.apache.poi.hssf.eventusermodel.HSSFEventFactory;
import org.apache.poi.hssf.eventusermodel.HSSFRequest;
import org.apache.poi.hssf.record.CellValueRecordInterface;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.util.NumberToTextConverter;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.microsoft.OfficeParserConfig;
import org.apache.tika.parser.microsoft.TikaExcelDataFormatter;
import org.apache.tika.parser.microsoft.ooxml.XSSFBExcelExtractorDecorator;
import org.apache.tika.parser.microsoft.ooxml.XSSFExcelExtractorDecorator;
import org.jspecify.annotations.Nullable;

/** Shows Excel's numbers and dates by the workbook's own date system, which Tika ignores, and adds their plain values. */
final class CellValues extends TikaExcelDataFormatter {
    private static final Pattern WORKBOOK = Pattern.compile("/xl/workbook\\.(xml|bin)");

    /** In the binary form, record 153 holds the workbook's properties, and their lowest bit is the date system. */
    private static final Pattern FROM_1904 =
            Pattern.compile("date1904\\s*=\\s*[\"'](?:1|true)|(?s)\\x99\\x01[\\x0c-\\x7f](.)");

    private final Extraction out;
    private boolean isFrom1904;

    private CellValues(Extraction out) {
        super(Locale.US);
        this.out = out;
    }

    /** Tika's extractor for a workbook, with this formatter. Null if the package is no workbook. */
    static @Nullable XSSFExcelExtractorDecorator extractor(OPCPackage file, ParseContext context, Extraction out)
            throws IOException {
        for (PackagePart workbook : file.getPartsByName(WORKBOOK)) {
            CellValues values = new CellValues(out);
            try (InputStream in = workbook.getInputStream()) {
                values.isFrom1904 = FROM_1904
                        .matcher(new String(in.readNBytes(1 << 16), ISO_8859_1))
                        .results()
                        .limit(1)
                        .anyMatch(found ->
                                found.group(1) == null || found.group(1).charAt(0) % 2 == 1);
                XSSFExcelExtractorDecorator extractor =
                        workbook.getPartName().getExtension().equals("bin")
                                ? new XSSFBExcelExtractorDecorator(context, file, Locale.US)
                                : new XSSFExcelExtractorDecorator(context, file, Locale.US);
                // Tika has no setting for it.
                Field formatter = XSSFExcelExtractorDecorator.class.getDeclaredField("formatter");
                formatter.setAccessible(true);
                formatter.set(extractor, values);
                return extractor;
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("this version of Tika formats cells otherwise", e);
            }
        }
        return null;
    }

    /** Goes through an .xls file before Tika does, whose formatter cannot be changed, and silences dates it would get wrong. */
    static void readAhead(DirectoryNode workbook, OfficeParserConfig tika, Extraction out) {
        CellValues values = new CellValues(out);
        FormatTrackingHSSFListener formats = new FormatTrackingHSSFListener(record -> {}, Locale.US);
        HSSFRequest request = new HSSFRequest();
        request.addListenerForAllRecords(record -> {
            formats.processRecord(record);
            if (record instanceof DateWindow1904Record system && system.getWindowing() == 1) {
                values.isFrom1904 = true;
                tika.setDateOverrideFormat("\"-\"");
            } else if (record instanceof NumberRecord number) {
                values.add(number.getValue(), number, formats);
            } else if (record instanceof FormulaRecord formula && !formula.hasCachedResultString()) {
                values.add(formula.getValue(), formula, formats);
            }
        });
        try {
            new HSSFEventFactory().processWorkbookEvents(request, workbook);
        } catch (IOException | RuntimeException e) {
            // Tika's pass also reads Excel 95, and reports what is damaged or locked.
        }
    }

    private void add(double value, CellValueRecordInterface cell, FormatTrackingHSSFListener formats) {
        String format = formats.getFormatString(cell);
        if (format != null) {
            String shown = formatRawCellContents(value, formats.getFormatIndex(cell), format);
            if (isFrom1904 && DateUtil.isADateFormat(formats.getFormatIndex(cell), format)) {
                out.alsoSpelled(shown);
            }
        }
    }

    @Override
    public String formatRawCellContents(double value, int formatIndex, String format, boolean ignored) {
        String shown = super.formatRawCellContents(value, formatIndex, format, isFrom1904);
        String plain = NumberToTextConverter.toText(value);
        if (DateUtil.isADateFormat(formatIndex, format)) {
            // A time of day or a duration has no year.
            boolean hasDay = value >= 1 && format.matches("(?is).*[dy].*");
            plain = hasDay ? super.formatRawCellContents(value, 0, "yyyy-mm-dd", isFrom1904) : shown;
        }
        if (!plain.equals(shown)) {
            out.alsoSpelled(plain);
        }
        return shown;
    }
}
