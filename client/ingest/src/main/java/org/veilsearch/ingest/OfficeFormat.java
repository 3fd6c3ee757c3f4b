package org.veilsearch.ingest;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The formats that Tika reads for us. Telling them apart does not load it. */
enum OfficeFormat {
    PDF,
    RTF,
    /** The container of .doc, .xls, .ppt and .msg, and of any Office file that has a password. */
    OLE,
    /** Excel 2 to 4, which some programs still export. */
    OLD_EXCEL,
    /** Outlook's winmail.dat. */
    TNEF,
    OFFICE_OPEN_XML,
    OPEN_DOCUMENT;

    private static final int PDF_HEADER_WINDOW = 1024;

    /** The first record: its type and length, a version, and the kind of sheet. */
    private static final Pattern OLD_EXCEL_START =
            Pattern.compile("(?s)\\x09(\\x00\\x04|[\\x02\\x04]\\x06)\\x00..([\\x10\\x20\\x40]\\x00|\\x00\\x01)");

    /** The format of content that starts so. The two that are ZIP files are told by {@link #ofZipEntry}. */
    static @Nullable OfficeFormat of(String name, String head) {
        if (head.startsWith("%PDF-")
                || (FileNames.extension(name).equals("pdf") && head.lastIndexOf("%PDF-", PDF_HEADER_WINDOW) >= 0)) {
            return PDF;
        }
        if (head.startsWith("{\\rtf")) {
            return RTF;
        }
        if (head.startsWith("\320\317\021\340\241\261\032\341")) {
            return OLE;
        }
        if (OLD_EXCEL_START.matcher(head).lookingAt()) {
            return OLD_EXCEL;
        }
        return head.startsWith("\170\237\076\042") ? TNEF : null;
    }

    /** The format of a ZIP file that has such an entry. */
    static @Nullable OfficeFormat ofZipEntry(String name) {
        if (name.matches("word/document\\d*\\.xml|xl/workbook\\.(xml|bin)|ppt/presentation\\.xml")) {
            return OFFICE_OPEN_XML;
        }
        return name.equals("META-INF/manifest.xml") ? OPEN_DOCUMENT : null;
    }
}
