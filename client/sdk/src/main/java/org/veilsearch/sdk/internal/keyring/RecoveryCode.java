package org.veilsearch.sdk.internal.keyring;

import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.bouncycastle.util.encoders.Base32;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;

/** The master key for paper: a version, the key and a 7-byte check, as 64 letters and digits of Base32. */
public final class RecoveryCode {
    private static final int VERSION = 1;
    private static final int CHECKED_BYTES = 1 + Primitives.KEY_BYTES;
    private static final int BYTES = 40;

    private static final Pattern PRINTED = Pattern.compile("(?<![\\w-])[A-Z2-7]{8}(?:-[A-Z2-7]{8}){7}(?![\\w-])");

    private RecoveryCode() {}

    public static char[] format(SecretBytes master) {
        byte[] code = withCheck(new Encoder().u8(VERSION).raw(master.expose()).finish());
        return Base32.toBase32String(code).replaceAll("(.{8})(?=.)", "$1-").toCharArray();
    }

    public static SecretBytes parse(char[] typed) {
        // What keygen printed may have been saved whole, with its sentences around the code.
        List<String> printed = PRINTED.matcher(new String(typed))
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
        if (printed.size() > 1) {
            throw new WrongKeyException("The text has more than one recovery code; give only the one that you mean");
        }
        // Base32 has no 0, 1 or 8, so these can only be misread letters.
        String letters = (printed.isEmpty() ? new String(typed) : printed.get(0))
                .toUpperCase(Locale.ROOT)
                .replaceAll("[\\s\\p{Z}\\p{Pd}]", "")
                .replace('0', 'O')
                .replace('1', 'I')
                .replace('8', 'B');
        if (!letters.matches("[A-Z2-7]{64}")) {
            throw new WrongKeyException("That is not a recovery code; give all 8 groups of 8 letters and digits");
        }
        byte[] code = Base32.decode(letters);
        if (!MessageDigest.isEqual(code, withCheck(Arrays.copyOf(code, CHECKED_BYTES)))) {
            throw new WrongKeyException("The recovery code has a typing error; check it and try again");
        }
        if (code[0] != VERSION) {
            throw new NewerFormatException("A later release made this recovery code; upgrade Veilsearch");
        }
        return SecretBytes.copyOf(Arrays.copyOfRange(code, 1, CHECKED_BYTES));
    }

    private static byte[] withCheck(byte[] checked) {
        return Arrays.copyOf(
                new Encoder()
                        .raw(checked)
                        .raw(Primitives.sha256().digest(checked))
                        .finish(),
                BYTES);
    }
}
