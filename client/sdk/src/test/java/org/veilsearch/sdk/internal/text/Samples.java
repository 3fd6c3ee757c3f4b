package org.veilsearch.sdk.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPInputStream;

/** Texts for the tests of analysis and queries. */
public final class Samples {
    public static final Analyser ANALYSER = Analyser.ofVersion(1);
    public static final Metadata NO_METADATA = new Metadata("", "", Instant.EPOCH, Map.of(), List.of());

    private static final List<String> PIECES = List.of(
            "gas Oil a s S q3 42 é ß İ ς ǆ ﬁ Ａ ж ع क ि ् 日 本 語 𠮷 か が ｶ ﾞ ー ㌔ ㈱ 한 ᄒ ᅡ ᆫ ก ้ ำ ½ ™ ² ₂ 𐌲 😀 ' ’ ʼ - _ . , = ^ @ …"
                    .split(" ", -1));

    /** Spaces, combining marks, invisible characters, controls and half a surrogate pair. */
    private static final int[] UNPRINTABLE = {
        ' ', ' ', ' ', ' ', ' ', ' ', '\n', '\r', '\t', 0xA0, 0x2028, 0x301, 0x323, 0x338, 0x345, 0x3099, 0xAD, 0x200B,
        0x200D, 0xFE0F, 0x202E, 0, 0x1B, 0xD800
    };

    private Samples() {}

    /** A mix of everything that analysis treats specially, with no query syntax but the hyphen. */
    public static String awkwardText(Random random, int pieces) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < pieces; i++) {
            if (random.nextInt(3) == 0) {
                text.appendCodePoint(UNPRINTABLE[random.nextInt(UNPRINTABLE.length)]);
            } else {
                text.append(PIECES.get(random.nextInt(PIECES.size())));
            }
        }
        return text.toString();
    }

    /** 2,000 real mails with their headers. Skips the test where the data is absent. */
    public static List<String> enronMails() throws IOException {
        for (Path folder = Path.of("").toAbsolutePath(); folder != null; folder = folder.getParent()) {
            Path mailbox = folder.resolve("shared/data/enron/part-00.mbox.gz");
            if (Files.exists(mailbox)) {
                try (InputStream in = new GZIPInputStream(Files.newInputStream(mailbox))) {
                    return List.of(new String(in.readAllBytes(), UTF_8).split("\n(?=From )", -1));
                }
            }
        }
        return abort("The Enron mails are not in shared/data/enron beside the repository");
    }
}
