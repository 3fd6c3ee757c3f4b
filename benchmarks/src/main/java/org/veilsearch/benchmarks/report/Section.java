package org.veilsearch.benchmarks.report;

import java.io.IOException;
import java.util.List;

/** One part of the report. It compares only what it has measured itself. */
interface Section {
    /** What {@code --only} calls it. */
    String name();

    String heading();

    void measure(Results results) throws IOException;

    /** Its rows of the page's first table. They include each kind of cost in which we lose. */
    List<Standing> standings(Results results);

    /** What stands under its heading. It reads nothing but the results. */
    void write(Results results, Page page);

    /** Its operations whose peers may have run on several providers. */
    default List<Contest> contests(Results results) {
        return List.of();
    }

    /** A table of the sizes of the peers and providers with these codes. Each section that has contests writes one. */
    default void writePeerSizes(Results results, List<String> codes, Page page) {}

    default List<Target> targets(Results results) {
        return List.of();
    }

    /** A ratio that the project sets out to reach. */
    record Target(String ours, String peer, Amount ourTime, Amount peerTime, int least, String paper) {
        String verdict() {
            Amount ratio = peerTime.over(ourTime);
            String verdict = ratio.value() >= least
                    ? "Met"
                    : "**Missed**, by a factor of " + Cells.number(least / ratio.value());
            return verdict + (Math.abs(ratio.value() - least) < ratio.error() ? ", within the error" : "");
        }
    }
}
