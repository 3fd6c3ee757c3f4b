package org.veilsearch.sdk.internal.armour;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.VeilsearchException;

/** The text form of a file that people send each other. The bytes within have their own checksum or signature. */
public enum Armour {
    IDENTITY("IDEN"),
    INVITATION("INVI"),
    GRANT("GRNT");

    private static final int LINE_CHARS = 64;

    /** Quoting marks, spaces, and the escapes of a mail that was saved whole. Unpadded Base64 has no equals sign. */
    private static final Pattern NOISE = Pattern.compile("=\\p{XDigit}{2}|[^A-Za-z0-9+/]");

    private final String header;

    /** Editors turn hyphens into dashes, so only the words mark the ends. */
    private final Pattern block =
            Pattern.compile("BEGIN VEILSEARCH " + name() + "(?s:(.*?))(?:END VEILSEARCH " + name() + "|\\z)");

    Armour(String header) {
        this.header = header;
    }

    public byte[] write(byte[] bytes) {
        String lines = Base64.getMimeEncoder(LINE_CHARS, new byte[] {'\n'})
                .withoutPadding()
                .encodeToString(bytes);
        return ("-----BEGIN VEILSEARCH " + name() + "-----\n" + lines + "\n-----END VEILSEARCH " + name() + "-----\n")
                .getBytes(ISO_8859_1);
    }

    /** The bytes of a binary file as they are, or those of the one block within a text. */
    public byte[] read(byte[] file) {
        // Without its zeros, ASCII in UTF-16 is ASCII.
        String text = new String(file, ISO_8859_1).replace("\0", "");
        if (text.startsWith(header) && file.length > header.length() && file[header.length()] < ' ') {
            return file;
        }
        List<String> blocks = block.matcher(text)
                .results()
                .map(found -> NOISE.matcher(found.group(1)).replaceAll(""))
                .distinct()
                .limit(2)
                .toList();
        String kind = name().toLowerCase(Locale.ROOT);
        if (blocks.size() > 1) {
            throw new VeilsearchException("The text has more than one " + kind + "; keep only the one that you mean");
        }
        try {
            return blocks.isEmpty() ? file : Base64.getDecoder().decode(blocks.get(0));
        } catch (IllegalArgumentException e) {
            throw new DamagedDataException("The " + kind + " is cut off; copy all of it, from BEGIN to END");
        }
    }
}
