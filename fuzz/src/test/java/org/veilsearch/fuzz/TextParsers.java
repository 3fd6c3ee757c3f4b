package org.veilsearch.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.Kms;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.internal.address.BearerTokens;
import org.veilsearch.sdk.internal.armour.Armour;

/** Short texts that people type or paste: armour, the names of orders and of keys, and tokens. */
final class TextParsers {
    private TextParsers() {}

    static List<Parser> all() {
        byte[] armoured = Armour.GRANT.write(Forgery.plain("GRNT", new byte[70]));
        return List.of(
                Parser.of(
                        "dear",
                        TextParsers::readArmour,
                        armoured,
                        new String(armoured, ISO_8859_1)
                                .replace("\n", "=20\r\n> ")
                                .getBytes(UTF_16)),
                Parser.ofChoices("enar", TextParsers::quoteArmour),
                Parser.ofText("sort", TextParsers::readSort, "Best", "amount:DESC", "date:asc"),
                Parser.ofText(
                        "kmsu",
                        TextParsers::readKeyName,
                        "vault://team/transit/fictional",
                        "aws-kms://alias/fictional",
                        "aws-kms://arn:aws:kms:eu-west-1:000000000000:key/fictional"),
                Parser.of(
                        "bear",
                        bytes -> Parser.check(
                                BearerTokens.text(SecretBytes.copyOf(bytes))
                                        .chars()
                                        .allMatch(each -> each > ' ' && each < 0x7f),
                                "a token could end its header"),
                        "fictional.token".getBytes(UTF_8)));
    }

    private static void readArmour(byte[] file) {
        for (Armour armour : Armour.values()) {
            byte[] content = armour.read(file);
            Parser.check(Arrays.equals(armour.read(armour.write(content)), content), "armour changes its content");
        }
    }

    /** Whatever a mail program or an editor puts between the lines, the content must come back. */
    private static void quoteArmour(Choices choices) {
        Armour armour = choices.of(List.of(Armour.values()));
        String lineEnd = choices.of(List.of("\n", "\r\n", "\r", "\n> ", "\n>> ", "=20\r\n", "\u00A0\n\t", " "));
        boolean wide = choices.flag();
        byte[] content = choices.bytes(choices.below(256));
        String text = "Hello,\n" + new String(armour.write(content), ISO_8859_1).replace("\n", lineEnd) + "Regards";
        Parser.check(
                Arrays.equals(armour.read(text.getBytes(wide ? UTF_16 : UTF_8)), content), "quoting breaks armour");
    }

    private static void readSort(String name) {
        Sort sort = Parser.refusing(IllegalArgumentException.class, () -> Sort.named(name));
        Parser.check(Sort.named(sort.toString()).equals(sort), "an order's name means another order");
    }

    /** The key is never used, so nothing connects. */
    private static void readKeyName(String uri) {
        Parser.check(Kms.of(uri, variable -> null).uri().equals(uri.strip()), "a key's name is read as another");
    }
}
