package org.veilsearch.benchmarks.report;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * One operation, as we and each peer do it. A peer that needs a pairing has an entry for each provider, of which the
 * fastest leads and the others trail.
 */
record Contest(String title, Amount ours, List<Entry> entries) {
    private static final Comparator<Entry> BY_TIME = Comparator.comparingDouble(entry -> entry.time.value());

    /** The fastest entry of one peer, such as {@code bco}. */
    Entry leaderOf(String scheme) {
        return Collections.min(
                entries.stream().filter(entry -> entry.scheme().equals(scheme)).toList(), BY_TIME);
    }

    List<Entry> leaders() {
        return entries.stream()
                .map(Entry::scheme)
                .distinct()
                .map(this::leaderOf)
                .toList();
    }

    List<Entry> trailers() {
        List<Entry> leaders = leaders();
        return entries.stream().filter(entry -> !leaders.contains(entry)).toList();
    }

    Entry fastest() {
        return Collections.min(entries, BY_TIME);
    }

    Standing standing() {
        Entry peer = fastest();
        Standing standing = Standing.ofTime(title, ours, Peers.name(peer.code), peer.time);
        return peer.computed ? standing.withComputedPeer() : standing;
    }

    /** The peers and providers that lead in any of the operations. Their sizes are on the main page. */
    static List<String> leadingCodes(List<Contest> contests) {
        return codes(contests, Contest::leaders);
    }

    static List<String> otherCodes(List<Contest> contests) {
        List<String> leading = leadingCodes(contests);
        return codes(contests, Contest::trailers).stream()
                .filter(code -> !leading.contains(code))
                .toList();
    }

    static void writeLeaders(List<Contest> contests, Page page) {
        page.table(
                "Operation",
                "Our time",
                "Peer",
                "Its time",
                "Ratio",
                "The paper's own time, its peer's, and their ratio");
        for (Contest contest : contests) {
            contest.leaders().forEach(entry -> page.row(contest.cells(entry), entry.paper));
        }
    }

    static void writeTrailers(List<Contest> contests, Page page) {
        page.table("Operation", "Our time", "Peer", "Its time", "Ratio");
        for (Contest contest : contests) {
            contest.trailers().forEach(entry -> page.row(contest.cells(entry)));
        }
    }

    static Chart chart(String title, List<Contest> contests) {
        Chart chart = Chart.dots(title);
        for (Contest contest : contests) {
            chart.add(contest.title, "Ours", contest.ours);
            contest.leaders().forEach(entry -> chart.add(contest.title, Peers.name(entry.code), entry.time));
        }
        return chart;
    }

    private static List<String> codes(List<Contest> contests, Function<Contest, List<Entry>> entries) {
        return contests.stream()
                .flatMap(contest -> entries.apply(contest).stream())
                .map(Entry::code)
                .distinct()
                .toList();
    }

    private List<String> cells(Entry entry) {
        String time = Cells.time(entry.time);
        return List.of(
                title,
                Cells.time(ours),
                Peers.name(entry.code),
                entry.computed ? Cells.computed(time) : time,
                Cells.ratio(ours, entry.time));
    }

    /**
     * @param code a peer, with its provider if it has one, as in {@code bco/blst}
     * @param computed whether the time is scaled up from a smaller measurement
     * @param paper what the paper reports for this peer
     */
    record Entry(String code, Amount time, boolean computed, String paper) {
        String scheme() {
            return Peers.scheme(code);
        }
    }
}
