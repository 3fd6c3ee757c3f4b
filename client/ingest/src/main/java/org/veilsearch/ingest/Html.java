package org.veilsearch.ingest;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeVisitor;
import org.jspecify.annotations.Nullable;

/** The text that a browser would show. */
final class Html implements NodeVisitor {
    private static final Pattern START = Pattern.compile(
            "(?i)\\s*+(?:<\\?xml[^>]*+>\\s*+)?(?:<!--[^>]*+>\\s*+)?<(?:!doctype\\s+html|html|head|body)[\\s>]");
    private static final Pattern CHARSET =
            Pattern.compile("(?i)<(?:meta[^>]{0,200}?charset|\\?xml[^>]{0,200}?encoding)\\s*=[\\s\"']*([\\w.:-]+)");
    private static final Set<String> SEPARATE_INLINE_TAGS =
            Set.of("br", "img", "option", "button", "textarea", "label", "rt", "text");

    private final Extraction out;

    private Html(Extraction out) {
        this.out = out;
    }

    static boolean looksLikeHtml(String text) {
        return START.matcher(text).lookingAt();
    }

    static @Nullable String declaredCharset(String head, boolean isHtml) {
        Matcher declaration = CHARSET.matcher(head);
        boolean found = (isHtml || head.stripLeading().startsWith("<")) && declaration.find();
        // A declaration that is legible as ASCII cannot be in the wide encoding that it names.
        return found && !declaration.group(1).matches("(?i)utf-?(16|32).*|unicode") ? declaration.group(1) : null;
    }

    /** The title of a page that is a mail's body is only text. */
    static void read(String html, boolean hasOwnTitle, Extraction out) {
        org.jsoup.nodes.Document page = Jsoup.parse(withinTagLimit(html, out));
        Element title = page.selectFirst("title");
        if (hasOwnTitle && title != null) {
            out.title(title.text());
            title.remove();
        }
        page.traverse(new Html(out));
    }

    private static String withinTagLimit(String html, Extraction out) {
        int tags = 0;
        for (int at = html.indexOf('<'); at >= 0; at = html.indexOf('<', at + 1)) {
            if (++tags > Limits.HTML_TAGS) {
                out.problem(String.format(
                        Locale.ROOT, "has more than %,d tags, and the rest is not searchable", Limits.HTML_TAGS));
                return html.substring(0, at);
            }
        }
        return html;
    }

    @Override
    public void head(Node node, int depth) {
        if (node instanceof TextNode text) {
            out.append(text.text().replace('\u00A0', ' '));
        } else if (node instanceof Element element && standsApart(element)) {
            out.endLine();
            out.append(element.attr("alt"));
        }
    }

    @Override
    public void tail(Node node, int depth) {
        if (node instanceof Element element && standsApart(element)) {
            out.endLine();
        }
    }

    private static boolean standsApart(Element element) {
        return element.isBlock() || SEPARATE_INLINE_TAGS.contains(element.normalName());
    }
}
