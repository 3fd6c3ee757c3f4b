package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.james.mime4j.codec.QuotedPrintableInputStream;

/** Undoes the escapes of some text formats. Nothing is parsed, so a file that breaks its grammar keeps its words. */
final class Escapes {
    private static final Pattern BACKSLASH = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|([nNrtbf])|([\\\\\"/,;]))");
    private static final Pattern CHARSET = Pattern.compile("CHARSET=([\\w-]+)");

    private Escapes() {}

    static String ofJson(String text) {
        return BACKSLASH
                .matcher(text)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) != null
                                ? Character.toString(Integer.parseInt(escape.group(1), 16))
                                : escape.group(2) != null ? "\n" : escape.group(3)));
    }

    /** The values of an iCalendar or vCard file, with the names that its parameters give to people. */
    static String ofCard(String text) throws IOException {
        StringBuilder values = new StringBuilder();
        for (Iterator<String> lines = text.replaceAll("\n[ \t]", "").lines().iterator(); lines.hasNext(); ) {
            String line = lines.next();
            int colon = line.indexOf(':');
            String property = line.substring(0, colon + 1).toUpperCase(Locale.ROOT);
            String value = line.substring(colon + 1);
            if (property.contains("QUOTED-PRINTABLE")) {
                StringBuilder whole = new StringBuilder(value);
                for (String last = value;
                        last.endsWith("=") && lines.hasNext();
                        whole.append('\n').append(last)) {
                    last = lines.next();
                }
                Matcher charset = CHARSET.matcher(property);
                byte[] bytes = new QuotedPrintableInputStream(
                                new ByteArrayInputStream(whole.toString().getBytes(UTF_8)))
                        .readAllBytes();
                value = Charsets.decode(bytes, charset.find() ? charset.group(1) : null);
            } else if (property.contains("CN=")) {
                value = line.substring(line.indexOf(';') + 1).replace(':', ' ');
            }
            if (!property.contains("ENCODING=B") && !property.contains("BASE64") && !value.startsWith("data:")) {
                values.append(ofJson(value).replace(';', ' ')).append('\n');
            }
        }
        return values.toString();
    }

    /** Each line says how many bytes it holds, and then has six bits a character. Mailers drop its last spaces. */
    static byte[] ofUuencoded(String lines) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        lines.lines().filter(line -> !line.isEmpty()).forEach(line -> {
            for (int bit = 0; bit < 8 * sixBits(line, 0); bit += 8) {
                bytes.write((sixBits(line, 1 + bit / 6) << 6 | sixBits(line, 2 + bit / 6)) >> (4 - bit % 6));
            }
        });
        return bytes.toByteArray();
    }

    private static int sixBits(String line, int at) {
        return at < line.length() ? (line.charAt(at) - ' ') & 63 : 0;
    }
}
