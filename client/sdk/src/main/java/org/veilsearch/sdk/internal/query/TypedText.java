package org.veilsearch.sdk.internal.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Terms;
import org.veilsearch.sdk.internal.text.WordScanner;

/** One text of a query, with the places of the words in it that a suggestion may replace. */
final class TypedText {
    /** A token's text and where it starts. A last word that is a prefix has been cut off. */
    private record Stretch(int offset, String text) {}

    /** A domain's top level is no word of the index, so it would look misspelt however much the domain finds. */
    private static final Pattern TOP_LEVEL = Pattern.compile("\\.\\p{L}++(?![@\\p{N}-]|\\.[\\p{L}\\p{N}])");

    private final String text;
    private final Analyser analyser;
    private final List<Stretch> stretches = new ArrayList<>();

    TypedText(String text, Analyser analyser) {
        this.text = text;
        this.analyser = analyser;
    }

    /** Marks a token's words as replaceable. Tokens must come in the order of the text. */
    void offer(Token token, boolean endsInPrefix) {
        int end = token.text().length();
        if (endsInPrefix) {
            for (WordScanner scanner = analyser.scan(token.text()); scanner.next(); ) {
                end = scanner.start();
            }
        }
        stretches.add(new Stretch(token.textStart(), token.text().substring(0, end)));
    }

    Optional<String> respelled(Function<String, Optional<String>> better) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (Stretch stretch : stretches) {
            for (WordScanner scanner = analyser.scan(stretch.text); scanner.next(); ) {
                String word = scanner.word();
                int start = stretch.offset + scanner.start();
                // One character can fold to several words, and is replaced only once.
                if (start < copied
                        || isTopLevel(stretch.text, scanner.start())
                        || Terms.isUnspaced(word)
                        || word.codePoints().allMatch(Character::isDigit)) {
                    continue;
                }
                String replacement = better.apply(word).orElse(word);
                if (!replacement.equals(word)) {
                    result.append(text, copied, start).append(replacement);
                    copied = stretch.offset + scanner.end();
                }
            }
        }
        return copied == 0
                ? Optional.empty()
                : Optional.of(result.append(text, copied, text.length()).toString());
    }

    private static boolean isTopLevel(String text, int start) {
        return start > 0
                && TOP_LEVEL.matcher(text).region(start - 1, text.length()).lookingAt();
    }
}
