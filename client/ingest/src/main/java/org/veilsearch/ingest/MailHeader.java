package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.james.mime4j.dom.address.Address;
import org.apache.james.mime4j.dom.address.Group;
import org.apache.james.mime4j.dom.address.Mailbox;
import org.apache.james.mime4j.field.address.LenientAddressParser;
import org.apache.james.mime4j.stream.Field;
import org.apache.james.mime4j.stream.NameValuePair;
import org.apache.james.mime4j.stream.RawField;
import org.apache.james.mime4j.stream.RawFieldParser;
import org.jspecify.annotations.Nullable;

/** The header of a message or of one of its parts. Values are kept as raw bytes, one character each. */
final class MailHeader {
    static final Pattern KNOWN_FIELD = Pattern.compile(
            "(?i:from|to|cc|subject|date|received|return-path|delivered-to|message-id|mime-version|content-type|x-[\\w-]+):");
    private static final Pattern FIELD = Pattern.compile("[!-9;-~]+[ \t]*:");
    private static final Pattern TRANSPORT_FIELD =
            Pattern.compile("(?im)^(?:received|return-path|message-id|mime-version):");
    private static final Pattern SENDER_FIELD = Pattern.compile("(?im)^(?:from:|content-type:\\s*multipart/)");
    private static final Pattern NEEDS_ESCAPE = Pattern.compile("[%\\x80-\\xff]|" + EncodedWords.WORD.pattern());
    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");
    private static final Pattern LABEL = Pattern.compile("\\s*+\"([^\"]*+)\"?|[^,]++");

    /** A quoted name, an address in brackets, a comment, a word with the comment after it, or a separator. */
    private static final Pattern ADDRESS_TOKEN = Pattern.compile(
            "\"(?:[^\"\\\\]++|\\\\.)*+\"?|<[^<>]*+>?|\\([^()]*+\\)?|([^\\s\",;:<>()]++)(?:\\s*+\\(([^()\"\\\\]++)\\))?|[:;]");

    private static final Pattern END = Pattern.compile("\n\r?\n");
    private static final Set<String> KEPT = Set.of(
            "subject",
            "from",
            "to",
            "cc",
            "bcc",
            "date",
            "received",
            "content-type",
            "content-disposition",
            "content-id",
            "message-id",
            "references",
            "in-reply-to",
            "x-gmail-labels");

    private final Map<String, List<String>> values = new HashMap<>();

    static boolean startsWithField(String head) {
        return FIELD.matcher(head).lookingAt();
    }

    /** A memo also starts with From, To and Subject, so this asks for a field that only programs write. */
    static boolean looksLikeMail(String head) {
        if (!startsWithField(head)) {
            return false;
        }
        Matcher end = END.matcher(head);
        boolean isWhole = end.find();
        String header = isWhole ? head.substring(0, end.start()) : head;
        return TRANSPORT_FIELD.matcher(header).find()
                && (SENDER_FIELD.matcher(header).find()
                        || (!isWhole && KNOWN_FIELD.matcher(head).lookingAt()));
    }

    void add(Field field) {
        String name = field.getName().toLowerCase(Locale.ROOT);
        if (KEPT.contains(name)) {
            String line = new String(field.getRaw().toByteArray(), ISO_8859_1);
            String value =
                    line.substring(line.indexOf(':') + 1).replace("\r", "").replace("\n", "");
            values.computeIfAbsent(name, unused -> new ArrayList<>()).add(value);
        }
    }

    void describe(Extraction out) {
        out.title(EncodedWords.decode(text(first("subject"))));
        out.mail(date());
        out.messageId(text(first("message-id")), text(first("references") + first("in-reply-to")));
        for (String field : List.of("from", "to", "cc", "bcc")) {
            for (String value : all(field)) {
                for (String mailbox : mailboxes(value)) {
                    out.mailbox(field, mailbox);
                }
            }
        }
        for (Matcher label = LABEL.matcher(EncodedWords.decode(text(first("x-gmail-labels")))); label.find(); ) {
            out.field("label", label.group(1) != null ? label.group(1) : label.group());
        }
    }

    @Nullable
    String charset() {
        return parameters("content-type").get("charset");
    }

    /** The delsp parameter of RFC 3676. */
    boolean breaksLinesWithinWords() {
        Map<String, String> parameters = parameters("content-type");
        return "flowed".equalsIgnoreCase(parameters.get("format")) && "yes".equalsIgnoreCase(parameters.get("delsp"));
    }

    /** A part with a content id is shown within the body, unless it is called an attachment and stands apart from it. */
    boolean isAttachment(boolean isInRelated) {
        String disposition = first("content-disposition").strip().toLowerCase(Locale.ROOT);
        return first("content-id").isEmpty()
                ? !disposition.isEmpty() && !isInRelated
                : disposition.startsWith("attachment") && !isInRelated;
    }

    /** Empty if the part has none. */
    String fileName() {
        String name = parameter("content-disposition", "filename");
        return Extraction.oneLine(name.isEmpty() ? parameter("content-type", "name") : name);
    }

    private @Nullable Instant date() {
        Instant date = MailDates.ofField(first("date"));
        for (Iterator<String> hops = all("received").iterator(); date == null && hops.hasNext(); ) {
            String hop = hops.next();
            date = MailDates.ofField(hop.substring(hop.lastIndexOf(';') + 1));
        }
        return date;
    }

    private List<String> mailboxes(String value) {
        List<String> mailboxes = new ArrayList<>();
        for (Address address : LenientAddressParser.DEFAULT.parseAddressList(regular(escaped(value)))) {
            for (Mailbox mailbox : address instanceof Group group ? group.getMailboxes() : List.of((Mailbox) address)) {
                String name = mailbox.getName() == null ? "" : EncodedWords.decode(text(unescaped(mailbox.getName())));
                mailboxes.add(mailbox(name, EncodedWords.decode(text(unescaped(mailbox.getAddress())))));
            }
        }
        return mailboxes;
    }

    /** Rewrites two forms that mime4j does not know: {@code ann@example.org (Ann Lee)}, and Outlook's semicolons. */
    private static String regular(String addresses) {
        if (addresses.indexOf('(') < 0 && addresses.indexOf(';') < 0) {
            return addresses;
        }
        StringBuilder list = new StringBuilder();
        boolean inGroup = false;
        Matcher token = ADDRESS_TOKEN.matcher(addresses);
        while (token.find()) {
            String form = token.group();
            if (token.group(2) != null && token.group(1).contains("@")) {
                form = "\"" + token.group(2) + "\" <" + token.group(1) + ">";
            } else if (form.equals(":") || form.equals(";")) {
                boolean partsMailboxes = form.equals(";") && !inGroup;
                inGroup = form.equals(":");
                form = partsMailboxes ? "," : form;
            }
            token.appendReplacement(list, Matcher.quoteReplacement(form));
        }
        return token.appendTail(list).toString();
    }

    static String mailbox(String name, String address) {
        if (name.isBlank() || name.equals(address)) {
            return address;
        }
        return address.isBlank() ? name : name.strip() + " <" + address + ">";
    }

    /** A parameter in any of its forms: plain, in encoded words, or in the pieces and escapes of RFC 2231. */
    private String parameter(String field, String name) {
        Map<String, String> parameters = parameters(field);
        StringBuilder joined = new StringBuilder(parameters.getOrDefault(name + "*", ""));
        boolean isEscaped = !joined.isEmpty() || parameters.containsKey(name + "*0*");
        for (int i = 0; ; i++) {
            String piece = parameters.getOrDefault(name + "*" + i + "*", parameters.get(name + "*" + i));
            if (piece == null) {
                break;
            }
            joined.append(piece);
        }
        if (!isEscaped) {
            return EncodedWords.decode(text(joined.isEmpty() ? parameters.getOrDefault(name, "") : joined.toString()));
        }
        String[] charsetLanguageValue = joined.toString().split("'", 3);
        String value = unescaped(charsetLanguageValue[charsetLanguageValue.length - 1]);
        return Charsets.decode(value.getBytes(ISO_8859_1), charsetLanguageValue[0]);
    }

    private Map<String, String> parameters(String field) {
        Map<String, String> parameters = new HashMap<>();
        RawField raw = new RawField(field, escaped(first(field)));
        for (NameValuePair pair : RawFieldParser.DEFAULT.parseRawBody(raw).getParams()) {
            if (pair.getValue() != null) {
                parameters.putIfAbsent(pair.getName().toLowerCase(Locale.ROOT), unescaped(pair.getValue()));
            }
        }
        return parameters;
    }

    /** Raw 8-bit text in a header is usually in the body's charset. */
    private String text(String raw) {
        boolean isPlain = raw.chars().allMatch(c -> c >= ' ' && c < 0x80);
        String charset = isPlain ? null : charset();
        boolean isWide = charset != null && charset.matches("(?i)utf-(16|32).*");
        return isPlain ? raw : Charsets.decode(raw.getBytes(ISO_8859_1), isWide ? null : charset);
    }

    /** Hides 8-bit bytes and encoded words from the field parsers, which would decode them by their own rules. */
    private static String escaped(String raw) {
        return NEEDS_ESCAPE
                .matcher(raw)
                .replaceAll(match ->
                        HexFormat.of().withPrefix("%").formatHex(match.group().getBytes(ISO_8859_1)));
    }

    private static String unescaped(String escaped) {
        return ESCAPE.matcher(escaped)
                .replaceAll(
                        match -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(match.group(1), 16))));
    }

    private String first(String field) {
        return all(field).isEmpty() ? "" : all(field).get(0);
    }

    private List<String> all(String field) {
        return values.getOrDefault(field, List.of());
    }
}
