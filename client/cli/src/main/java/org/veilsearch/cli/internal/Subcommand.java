package org.veilsearch.cli.internal;

import java.io.IOException;
import java.net.URI;
import java.util.concurrent.Callable;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.Veilsearch;
import picocli.CommandLine;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What every command can reach. Picocli sets the fields before it calls one. */
@SuppressWarnings("NullAway.Init")
abstract class Subcommand implements Callable<Integer> {
    @ParentCommand
    RootCommand root;

    @Spec
    CommandLine.Model.CommandSpec spec;

    /** Returns the exit status. */
    abstract int run() throws IOException;

    @Override
    public final Integer call() throws IOException {
        int status = run();
        terminal().flush();
        return status;
    }

    final Terminal terminal() {
        return root.terminal;
    }

    final Home home() {
        return new Home(terminal());
    }

    final Veilsearch client() {
        Home home = home();
        home.requireKeyring();
        URI server = home.server();
        return Veilsearch.builder(server, home.token(server))
                .keyring(home.openKeyring())
                .stateFolder(home.folder())
                .acceptRollback(root.acceptRollback)
                .build();
    }

    final CommandLine.ParameterException wrongUsage(String problem) {
        return new CommandLine.ParameterException(spec.commandLine(), problem);
    }

    /** Fails unless the user agrees. Where nobody can be asked, only --yes agrees. */
    final void confirm(String consequence) {
        if (root.yes) {
            return;
        }
        if (!terminal().isInteractive()) {
            throw new VeilsearchException(consequence + ", so nothing was done; add --yes to go ahead");
        }
        if (!terminal().ask(consequence + ". Go ahead? [y/N] ", false).strip().matches("(?i)y(es)?")) {
            throw new VeilsearchException("Nothing was done");
        }
    }
}
