package org.veilsearch.ingest;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.tika.exception.TikaException;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.utils.XMLReaderUtils;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** What Tika leaves out of an OpenDocument body: sheets' names, cells' values, and words without their reading aids. */
final class OpenDocumentExtras extends DefaultHandler {
    private static final String NAMESPACES = "urn:oasis:names:tc:opendocument:xmlns:";

    private final Extraction out;
    private final StringBuilder paragraph = new StringBuilder();
    private boolean isSpreadsheet;
    private boolean hasRuby;
    private boolean inRubyText;
    private String value = "";

    private OpenDocumentExtras(Extraction out) {
        this.out = out;
    }

    static void read(IOSupplier<InputStream> xml, Extraction out) throws IOException {
        try (InputStream in = xml.get()) {
            XMLReaderUtils.parseSAX(in, new OpenDocumentExtras(out), new ParseContext());
        } catch (SAXException | TikaException reportedByTikasOwnPass) {
            // What came before the damage is kept.
        }
    }

    @Override
    public void startElement(String uri, String element, String qualifiedName, Attributes attributes) {
        isSpreadsheet |= element.equals("spreadsheet");
        inRubyText |= element.equals("ruby-text");
        hasRuby |= inRubyText;
        if (element.equals("table") && isSpreadsheet) {
            out.alsoSpelled(attribute(attributes, "table", "name"));
        } else if (element.equals("table-cell")) {
            value = attribute(attributes, "office", "value")
                    + attribute(attributes, "office", "date-value").replace('T', ' ');
        }
    }

    @Override
    public void characters(char[] characters, int start, int length) {
        if (!inRubyText) {
            paragraph.append(characters, start, length);
        }
    }

    @Override
    public void endElement(String uri, String element, String qualifiedName) {
        inRubyText &= !element.equals("ruby-text");
        if (element.equals("p") || element.equals("h")) {
            String text = paragraph.toString().strip();
            out.alsoSpelled(hasRuby ? text : value.equals(text) ? "" : value);
            paragraph.setLength(0);
            hasRuby = false;
            value = "";
        }
    }

    private static String attribute(Attributes attributes, String vocabulary, String name) {
        String found = attributes.getValue(NAMESPACES + vocabulary + ":1.0", name);
        return found == null ? "" : found;
    }
}
