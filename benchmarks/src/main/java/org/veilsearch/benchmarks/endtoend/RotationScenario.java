package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.util.List;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.Veilsearch;

/** The whole {@code rotate} command on 10,000 mails with one grant. */
final class RotationScenario {
    private RotationScenario() {}

    static void run(Mails mails) throws IOException {
        for (Scheme scheme : List.of(Scheme.COMPACT, Scheme.PEKS)) {
            try (Deployment deployment = new Deployment("1g")) {
                deployment.command("1g", "create", "mail", "--scheme", scheme, "--shareable");
                deployment.command("1g", "add", "mail", mails.first(10_000));
                Keyring recipient = Keyring.generate();
                ShareOptions options =
                        ShareOptions.defaults().withKeywords(scheme.isInbox() ? List.of("gas") : List.of());
                Grant grant = deployment.open("mail").access().share(Identity.of(recipient), options);
                Figures seconds = new Figures();
                for (int round = 0; round < 3; round++) {
                    seconds.add(deployment.command("1g", "rotate", "mail"));
                }
                seconds.printSeconds("rotate, " + scheme);
                Report read = Veilsearch.builder(grant)
                        .masterKey(recipient)
                        .temporaryState()
                        .build()
                        .open("mail")
                        .verify();
                Figures.print(
                        "  then the recipient read",
                        "%,d documents, with %d problems",
                        read.documents(),
                        read.problems().size());
            }
        }
    }
}
