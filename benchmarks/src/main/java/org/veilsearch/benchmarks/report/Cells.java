package org.veilsearch.benchmarks.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** How numbers are written: to three digits, in a fitting unit. */
final class Cells {
    static final String NONE = "–";

    private Cells() {}

    static String number(double value) {
        return rounded(value, decimalsOf(value));
    }

    static String count(double whole) {
        return rounded(whole, 0);
    }

    static String time(Amount nanoseconds) {
        return scaled(nanoseconds.value(), List.of("ns", "µs", "ms", "s"));
    }

    /** A paper's figure, digit for digit. */
    static String milliseconds(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString() + " ms";
    }

    /** A paper's own milliseconds, those of its peer, and their ratio. */
    static String paperTimes(double own, double peer) {
        return milliseconds(own) + ", " + milliseconds(peer) + ", " + number(peer / own);
    }

    static String bytes(double count) {
        return scaled(count, List.of("B", "kB", "MB", "GB"));
    }

    static String withError(Amount amount) {
        int decimals = decimalsOf(amount.value());
        double lastDigit = Math.pow(10, -decimals);
        return rounded(amount.value(), decimals) + " ± " + rounded(Math.max(amount.error(), lastDigit), decimals);
    }

    /** The peer's cost over ours, in bold where we lose. */
    static String ratio(Amount ours, Amount peer) {
        Amount ratio = peer.over(ours);
        return ratio.value() < 1 ? "**" + withError(ratio) + "**" : withError(ratio);
    }

    /** A peer's size, and by how much it beats ours if it does. */
    static String bytesAgainst(double ours, double peer) {
        return bytes(peer) + (peer < ours ? " (**ours is " + number(ours / peer) + " times that**)" : "");
    }

    /** Marks what was not measured as such. */
    static String computed(String cell) {
        return cell + " †";
    }

    private static String scaled(double value, List<String> units) {
        int unit = 0;
        for (; unit < units.size() - 1 && value >= 999.5; unit++) {
            value /= 1000;
        }
        return (unit == 0 && value == Math.rint(value) ? rounded(value, 0) : number(value)) + " " + units.get(unit);
    }

    private static int decimalsOf(double value) {
        return value == 0 ? 0 : 2 - (int) Math.floor(Math.log10(Math.abs(value) / 0.9995));
    }

    private static String rounded(double value, int decimals) {
        return String.format(
                Locale.ROOT,
                "%,." + Math.max(0, decimals) + "f",
                BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP));
    }
}
