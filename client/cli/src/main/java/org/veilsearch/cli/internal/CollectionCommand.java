package org.veilsearch.cli.internal;

import org.veilsearch.sdk.DocumentCollection;
import picocli.CommandLine.Parameters;

/** A command whose first argument is a collection. */
@SuppressWarnings("NullAway.Init")
abstract class CollectionCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "The collection.")
    String name;

    final DocumentCollection open() {
        return library().open(name);
    }
}
