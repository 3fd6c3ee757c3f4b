package org.veilsearch.cli.internal;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.IndexListener;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.address.Addresses;
import org.veilsearch.sdk.internal.http.AdminApi;
import org.veilsearch.sdk.internal.http.Connection;
import picocli.CommandLine;
import picocli.CommandLine.Spec;

/** What every command can reach. Picocli sets the fields before it calls one. */
@SuppressWarnings("NullAway.Init")
abstract class Subcommand implements Callable<Integer> {
    RootCommand root;

    @Spec
    CommandLine.Model.CommandSpec spec;

    private final IndexProgress indexProgress = new IndexProgress(this::terminal);
    private @Nullable Keyring keyring;
    private @Nullable UsersLibrary library;

    /** Does the command's work. It fails by an exception, or goes on after an {@link #error}. */
    abstract void run() throws IOException;

    @Override
    public final Integer call() throws IOException {
        root = (RootCommand) spec.root().userObject();
        try {
            run();
        } finally {
            indexProgress.close();
            if (library != null) {
                library.close();
            }
        }
        terminal().flush();
        return terminal().hasFailed() ? CommandLine.ExitCode.SOFTWARE : CommandLine.ExitCode.OK;
    }

    final void print(String line) {
        terminal().print(line);
    }

    final void note(String line) {
        terminal().note(line);
    }

    final void warn(String problem) {
        terminal().warn(problem);
    }

    final void error(String problem) {
        terminal().error(problem);
    }

    /** Tells the user if an address that goes into someone else's file works only here. */
    final void noteIfLocal(URI address) {
        if (Addresses.isLoopback(address.getHost())) {
            note("It names " + address + ", which works only on this machine; --address gives another.");
        }
    }

    final Terminal terminal() {
        return root.terminal;
    }

    final Home home() {
        return new Home(terminal());
    }

    /** Opens the keyring, and asks for its passphrase only the first time. */
    final Keyring keyring() {
        if (keyring == null) {
            home().requireKeyring();
            if (!(this instanceof ReplaceKeyringCommand) && Files.exists(home().nextKeyringFile())) {
                warn(
                        "`veilsearch replace-keyring` is unfinished, and the collections that it has moved do not open; run it again");
            }
            keyring = home().openKeyring();
        }
        return keyring;
    }

    final UsersLibrary library() {
        if (library == null) {
            library = new UsersLibrary(
                    this::connect,
                    home().service()::hasToken,
                    home().grants(),
                    grant -> build(Veilsearch.builder(grant)),
                    this::warn);
        }
        return library;
    }

    /** The service's routes for backups, which need the admin token and no keyring. */
    final AdminApi admin() {
        OwnService service = home().service();
        URI server = service.address();
        return new AdminApi(new Connection(server, service.token(server), connection()));
    }

    /** A new client with the user's own token. */
    final Veilsearch connect() {
        home().requireKeyring();
        OwnService service = home().service();
        URI server = service.address();
        return build(Veilsearch.builder(server, service.token(server)));
    }

    ConnectionOptions connection() {
        String allowed = terminal().variable("VEILSEARCH_ALLOW_HTTP").orElse("");
        return ConnectionOptions.defaults().withPlainHttp(root.allowHttp || allowed.matches("(?i)1|true|yes"));
    }

    IndexListener indexListener() {
        return indexProgress;
    }

    private Veilsearch build(Veilsearch.Builder builder) {
        home().cacheBytes().ifPresent(builder::cacheBytes);
        return builder.masterKey(keyring())
                .connection(connection())
                .stateFolder(home().folder())
                .indexListener(indexListener())
                .acceptRollback(root.acceptRollback)
                .build();
    }

    /** Asks a person before work that the arguments name exactly. A script is taken at its word. */
    final void confirmOnTerminal(String consequence) {
        if (terminal().isInteractive()) {
            confirm(consequence);
        }
    }

    final CommandLine.ParameterException wrongUsage(String problem) {
        return new CommandLine.ParameterException(spec.commandLine(), problem);
    }

    /** Fails unless exactly one of the alternatives was given. */
    final void requireOne(String problem, Boolean... given) {
        if (Collections.frequency(List.of(given), true) != 1) {
            throw wrongUsage(problem);
        }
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
