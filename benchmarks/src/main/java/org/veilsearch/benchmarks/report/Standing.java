package org.veilsearch.benchmarks.report;

/** A row of the page's first table: one of our costs beside that of the best peer. A loss is in bold. */
record Standing(String cost, String ours, String peer, String theirs, String outcome) {
    static Standing ofTime(String cost, Amount ours, String peer, Amount theirs) {
        Amount lead = theirs.over(ours);
        String outcome = lead.value() >= 1
                ? Cells.withError(lead) + " times as fast"
                : "**" + Cells.withError(ours.over(theirs)) + " times as slow**";
        String doubt = Math.abs(lead.value() - 1) < lead.error() ? ", which is within the error" : "";
        return new Standing(cost, Cells.time(ours), peer, Cells.time(theirs), outcome + doubt);
    }

    static Standing ofSize(String cost, double ours, String peer, double theirs) {
        String outcome = ours <= theirs
                ? Cells.number(theirs / ours) + " times as small"
                : "**" + Cells.number(ours / theirs) + " times as large**";
        return new Standing(cost, Cells.bytes(ours), peer, Cells.bytes(theirs), outcome);
    }

    /** For a comparison whose figures stand on another page of the manual. */
    static Standing elsewhere(String cost, String peer, String link) {
        return new Standing(cost, Cells.NONE, peer, Cells.NONE, "See " + link);
    }

    Standing withComputedPeer() {
        return new Standing(cost, ours, peer, Cells.computed(theirs), outcome);
    }
}
