package org.veilsearch.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.Grant;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "accept",
        description = "Accept a grant, after which its collection's name works in search, get, ls and export.")
final class AcceptCommand extends Subcommand {
    @Parameters(index = "0", arity = "0..1", paramLabel = "FILE", description = "The grant.")
    @Nullable
    Path file;

    @Option(names = "--as", paramLabel = "NAME", description = "Use it under another name.")
    @Nullable
    String alias;

    @Option(
            names = "--forget",
            paramLabel = "NAME",
            description = "Forget a grant that was accepted. Only its owner can revoke it.")
    @Nullable
    String forget;

    @Override
    void run() throws IOException {
        if (file != null && forget == null) {
            accept(InputFile.read(file, "a grant", "share", Grant::decode));
        } else if (file != null || forget == null) {
            throw wrongUsage("Give either a FILE or --forget NAME");
        } else if (home().grants().forget(forget)) {
            print("Forgot '" + forget + "'");
        } else {
            throw new VeilsearchException("No grant was accepted as '" + forget + "'; `veilsearch ls` lists them");
        }
    }

    private void accept(Grant grant) throws IOException {
        String name = alias == null ? grant.collectionName() : alias;
        Optional<Grant> earlier = home().grants().find(name);
        if (earlier.isPresent() ? !earlier.get().fingerprint().equals(grant.fingerprint()) : isOwnCollection(name)) {
            throw new VeilsearchException(
                    "You already use '" + name + "' for another collection; choose a name with --as NAME");
        }
        note("The grant is for '%s' at %s, whose fingerprint is %s. Compare it with the owner's, by phone or in person."
                .formatted(grant.collectionName(), grant.address(), grant.fingerprint()));
        confirmOnTerminal(
                earlier.isPresent() ? "This replaces your earlier grant of it" : "This connects to that address");
        library().open(grant);
        home().grants().keep(name, grant);
        print("Accepted '" + name + "'");
    }

    /** Without a service of its own, or with one that cannot say, this user has nothing that the name could hide. */
    private boolean isOwnCollection(String name) {
        keyring();
        try {
            library().client().open(name);
            return true;
        } catch (VeilsearchException e) {
            return false;
        }
    }
}
