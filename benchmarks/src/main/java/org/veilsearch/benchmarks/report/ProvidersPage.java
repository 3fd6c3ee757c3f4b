package org.veilsearch.benchmarks.report;

import java.util.List;

/** The page of the peers' times on the providers of pairings that were not their fastest. */
final class ProvidersPage {
    private ProvidersPage() {}

    static Page of(Results results, List<Section> sections) {
        Page page = new Page(Page.PROVIDERS_FILE);
        page.text("""
                # The peers on slower providers

                Several of the schemes that we compare with need a **pairing**, which is a costly operation on an elliptic
                curve. A **provider** is a library that computes one. [Performance](%s) shows each such scheme on its
                fastest provider, and this page shows it on the others. Both pages are from the same run of
                `benchmarks/run report %s`, and [are read in the same way](%s#how-to-read-this-page).

                A lead over a slow provider says more about that library than about the scheme, so quote the other page.
                [Benchmarks](benchmarks.md#the-baselines) describes the providers.
                """, Page.FILE, results.depth().word(), Page.FILE);
        List<Section> withTrailers = sections.stream()
                .filter(section -> section.contests(results).stream()
                        .anyMatch(contest -> !contest.trailers().isEmpty()))
                .toList();
        if (withTrailers.isEmpty()) {
            page.text("This run measured no scheme on more than one provider.");
        }
        for (Section section : withTrailers) {
            List<Contest> contests = section.contests(results);
            page.text("## " + section.heading());
            page.text("%s explains these operations.", Page.link(Page.FILE, section.heading()));
            Contest.writeTrailers(contests, page);
            if (!Contest.otherCodes(contests).isEmpty()) {
                section.writePeerSizes(results, Contest.otherCodes(contests), page);
            }
        }
        return page;
    }
}
