package org.veilsearch.sdk.internal.text;

import java.util.List;

/** Words not worth one of an inbox document's few keywords. Sender keys carry their own copy, so this list may change. */
final class StopWords {
    private static final String GRAMMAR = """
            the an this that these those each every some any all both other such no not nor only own same
            me my we us our you your he him his she her it its they them their who whom whose which what
            am is are was were be been being have has had do does did will would shall should can could may might must
            of in on at to for from by with without about into onto over under up down out off as than through
            and or but if so because while when where why how then there here also just very too more most now
            """;

    /** What is left of contractions once they are split at the apostrophe. */
    private static final String FRAGMENTS = "ll ve don doesn didn isn aren wasn weren hasn haven couldn wouldn shouldn";

    private static final String MAIL = """
            re fw fwd cc bcc subject sent original message forwarded mailto pm please thanks regards hi hello dear
            http https www com org net
            """;

    private static final String SINGLES = "a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9";

    static final List<String> ENGLISH =
            List.of(String.join(" ", GRAMMAR, FRAGMENTS, MAIL, SINGLES).split("\\s+", -1));

    private StopWords() {}
}
