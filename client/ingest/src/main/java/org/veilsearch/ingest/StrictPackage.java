package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.poi.openxml4j.util.ZipFileZipEntrySource;
import org.apache.poi.util.ReplacingInputStream;

/**
 * A file saved as Strict Open XML, shown to Tika with the usual namespaces. As it is, Tika refuses a workbook and finds
 * no slide in a presentation.
 */
final class StrictPackage extends ZipFileZipEntrySource {
    private static final String STRICT = "http://purl.oclc.org/ooxml/";
    private static final String USUAL = "http://schemas.openxmlformats.org/";
    private static final List<String> VOCABULARIES =
            List.of("officeDocument", "wordprocessingml", "spreadsheetml", "presentationml", "drawingml");
    private static final int RELATIONSHIPS_BYTES = 1 << 16;

    StrictPackage(ZipFile zip) {
        super(zip);
    }

    static boolean isStrict(ZipFile zip) throws IOException {
        ZipArchiveEntry relationships = zip.getEntry("_rels/.rels");
        if (relationships == null) {
            return false;
        }
        try (InputStream in = zip.getInputStream(relationships)) {
            return new String(in.readNBytes(RELATIONSHIPS_BYTES), ISO_8859_1).contains(STRICT);
        }
    }

    @Override
    public InputStream getInputStream(ZipArchiveEntry entry) throws IOException {
        InputStream in = super.getInputStream(entry);
        if (entry.getName().endsWith(".xml") || entry.getName().endsWith(".rels")) {
            in = new BufferedInputStream(in);
            for (String vocabulary : VOCABULARIES) {
                in = new ReplacingInputStream(in, STRICT + vocabulary, USUAL + vocabulary + "/2006");
            }
        }
        return in;
    }
}
