package org.veilsearch.ingest;

import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.tika.mime.MediaType;
import org.jspecify.annotations.Nullable;

/** The formats that Tika reads for us, with the types by which it knows them. Telling them apart loads no parser. */
enum OfficeFormat {
    PDF,
    RTF("application/rtf"),
    /** Excel 2 to 4, which some programs still export. */
    OLD_EXCEL,
    /** The container of .doc, .xls, .ppt and .msg, and of any Office file that has a password. */
    OLE("application/x-tika-msoffice"),
    /** Outlook's winmail.dat. */
    TNEF("application/vnd.ms-tnef"),
    EXCEL_XML("application/vnd.ms-spreadsheetml"),
    WORD_2003_XML("application/vnd.ms-wordml"),
    WORD_2006_XML("application/vnd.ms-word2006ml"),
    FLAT_OPEN_DOCUMENT("application/vnd.oasis.opendocument.tika.flat.document"),
    /** This and the next are ZIP files, which {@link ZipReader} tells by their entries. */
    OFFICE_OPEN_XML,
    OPEN_DOCUMENT;

    private static final int PDF_HEADER_WINDOW = 1024;

    /** The first record: its type and length, any version, of which Tika knows only some, and the kind of sheet. */
    private static final Pattern OLD_EXCEL_START =
            Pattern.compile("(?s)\\x09(\\x00\\x04|[\\x02\\x04]\\x06)\\x00..([\\x10\\x20\\x40]\\x00|\\x00\\x01)");

    private final String type;

    OfficeFormat() {
        this("");
    }

    OfficeFormat(String type) {
        this.type = type;
    }

    static @Nullable OfficeFormat of(String name, String head, MediaType detected) {
        // Tika also takes a text that mentions the signature for a PDF.
        if (head.lastIndexOf("%PDF-", FileNames.extension(name).equals("pdf") ? PDF_HEADER_WINDOW : 0) >= 0) {
            return PDF;
        } else if (OLD_EXCEL_START.matcher(head).lookingAt()) {
            return OLD_EXCEL;
        }
        return Arrays.stream(values())
                .filter(format -> !format.type.isEmpty() && Formats.is(detected, format.type))
                .findFirst()
                .orElse(null);
    }
}
