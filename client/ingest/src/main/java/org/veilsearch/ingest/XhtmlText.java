package org.veilsearch.ingest;

import java.nio.CharBuffer;
import java.util.Set;
import org.xml.sax.Attributes;
import org.xml.sax.helpers.DefaultHandler;

/** Passes the body of Tika's XHTML on as text. */
final class XhtmlText extends DefaultHandler {
    private static final Set<String> HIDDEN = Set.of("head", "script", "style");

    private final Extraction out;
    private int hiddenDepth;

    XhtmlText(Extraction out) {
        this.out = out;
    }

    @Override
    public void startElement(String uri, String localName, String qualifiedName, Attributes attributes) {
        boundary(localName, 1);
        if (localName.equals("img") && attributes.getValue("alt") != null) {
            out.alsoSpelled(attributes.getValue("alt"));
        }
    }

    @Override
    public void endElement(String uri, String localName, String qualifiedName) {
        boundary(localName, -1);
    }

    private void boundary(String element, int step) {
        if (HIDDEN.contains(element)) {
            hiddenDepth += step;
        } else if (!Markup.WITHIN_WORDS.contains(element)) {
            out.endLine();
        }
    }

    @Override
    public void characters(char[] characters, int start, int length) {
        if (hiddenDepth <= 0) {
            out.append(CharBuffer.wrap(characters, start, length));
        }
    }

    @Override
    public void ignorableWhitespace(char[] characters, int start, int length) {
        if (length > 0 && !out.isAtLineStart()) {
            characters(characters, start, length);
        }
    }
}
