package org.veilsearch.ingest;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jsoup.parser.Tag;
import org.jsoup.parser.TagSet;
import org.jsoup.select.NodeVisitor;
import org.jspecify.annotations.Nullable;

/** The text of HTML as a browser would show it, and the text and attribute values of XML. */
final class Markup implements NodeVisitor {
    private static final Pattern HTML_START = Pattern.compile("(?i)\\s*+(?:<\\?xml[^>]*+>\\s*+)?(?:<!--[^>]*+>\\s*+)?"
            + "<(?:!doctype\\s+html|html|head|body|meta|style|table|div|p|h1)[\\s>]");
    private static final Pattern CHARSET =
            Pattern.compile("(?i)<(?:meta[^>]{0,200}?charset|\\?xml[^>]{0,200}?encoding)\\s*=[\\s\"']*([\\w.:-]+)");

    /** The elements that can stand within a word. Any other, known or not, parts the words around it. */
    static final Set<String> WITHIN_WORDS = Set.of(
            "a", "abbr", "b", "bdi", "big", "code", "del", "em", "font", "i", "ins", "mark", "nobr", "rb", "rp", "rt",
            "ruby", "s", "small", "span", "strike", "strong", "sub", "sup", "tspan", "tt", "u", "wbr");

    private final Extraction out;
    private final boolean isHtml;

    private Markup(Extraction out, boolean isHtml) {
        this.out = out;
        this.isHtml = isHtml;
    }

    static boolean looksLikeHtml(String text) {
        return HTML_START.matcher(text).lookingAt();
    }

    static @Nullable String declaredCharset(String head, boolean isHtml) {
        Matcher declaration = CHARSET.matcher(head);
        boolean found = (isHtml || head.stripLeading().startsWith("<")) && declaration.find();
        // A declaration that is legible as ASCII cannot be in the wide encoding that it names.
        return found && !declaration.group(1).matches("(?i)utf-?(16|32).*|unicode") ? declaration.group(1) : null;
    }

    /** The title of a page that is a mail's body is only text. */
    static void readHtml(String html, boolean hasOwnTitle, Extraction out) {
        out.parser();
        // In XHTML any element may close itself. As HTML, an empty script or title would swallow the page.
        TagSet tags = TagSet.Html().onNewTag(tag -> tag.set(Tag.SelfClose));
        Element page = Jsoup.parse(html, Parser.htmlParser().tagSet(tags));
        Element title = page.selectFirst("title");
        if (hasOwnTitle && title != null) {
            out.title(title.text());
            title.remove();
        }
        int start = out.length();
        page.traverse(new Markup(out, true));
        if (page.selectFirst("sup") != null) {
            Typesetting.freeMarkedWords(start, out);
        }
    }

    static void readXml(String xml, Extraction out) {
        out.parser();
        Jsoup.parse(xml, Parser.xmlParser()).traverse(new Markup(out, false));
    }

    @Override
    public void head(Node node, int depth) {
        if (node instanceof TextNode text) {
            if (text.parentNameIs("rt") || text.parentNameIs("rp")) {
                // A reading aid between a word's characters would hide the word.
                out.alsoSpelled(text.text());
            } else {
                out.append(text.text().replace('\u00A0', ' '));
            }
        } else if (node instanceof Comment comment && !isHtml) {
            out.appendLine(comment.getData());
        } else if (node instanceof Element element && standsApart(element)) {
            out.endLine();
            element.attributes().forEach(attribute -> {
                if (isHtml
                        ? attribute.getKey().equals("alt")
                        : !attribute.getKey().startsWith("xmlns")) {
                    out.appendLine(attribute.getValue());
                }
            });
        }
    }

    @Override
    public void tail(Node node, int depth) {
        if (node instanceof Element element && standsApart(element)) {
            out.endLine();
        }
    }

    private boolean standsApart(Element element) {
        // In XML a name such as "code" or "b" may be a record's field, which has no text beside it.
        boolean isInText = isHtml
                || (element.previousSibling() instanceof TextNode before && !before.isBlank())
                || (element.nextSibling() instanceof TextNode after && !after.isBlank());
        return !isInText || !WITHIN_WORDS.contains(element.normalName());
    }
}
