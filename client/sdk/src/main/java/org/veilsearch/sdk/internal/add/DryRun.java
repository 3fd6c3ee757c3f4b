package org.veilsearch.sdk.internal.add;

import java.util.List;
import java.util.Optional;

/** An add that decides on each document as a real one would, and stores nothing. */
final class DryRun {
    private DryRun() {}

    static void run(AddTarget<?> target, AddCall call) {
        ChangedHoldings holdings = new ChangedHoldings(target.holdings());
        Admission admission = new Admission(target.canAmend());
        for (Optional<Arrival> read = call.next(holdings); read.isPresent(); read = call.next(holdings)) {
            Arrival arrival = admission.admit(read.get(), holdings);
            Settlement settlement = new Settlement(
                    List.of(
                            arrival instanceof Arrival.Admitted upload
                                    ? upload.indexedAs(upload.document().summary())
                                    : arrival),
                    holdings,
                    target.canAmend());
            settlement.applyTo(holdings);
            admission.settled(settlement.report());
        }
    }
}
