package org.veilsearch.ingest;

import org.jspecify.annotations.Nullable;

/** The formats that Tika reads for us. Telling them apart does not load it. */
enum OfficeFormat {
    PDF,
    RTF,
    /** The container of .doc, .xls, .ppt and .msg, and of any Office file that has a password. */
    OLE,
    /** Outlook's winmail.dat. */
    TNEF,
    OFFICE_OPEN_XML,
    OPEN_DOCUMENT;

    private static final int PDF_HEADER_WINDOW = 1024;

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
