package org.veilsearch.cli;

import java.util.List;
import java.util.logging.ConsoleHandler;
import java.util.logging.Handler;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import org.veilsearch.cli.internal.RootCommand;
import org.veilsearch.cli.internal.Terminal;
import org.veilsearch.sdk.internal.Preload;

/** Starts the {@code veilsearch} command. */
public final class Main {
    /** Held here because a logger that nothing refers to forgets its settings. */
    private static final Logger LUCENE = Logger.getLogger("org.apache.lucene");

    private Main() {}

    public static void main(String[] arguments) {
        // From Java 20 on, Lucene logs advice on JVM options, which even the gateway's log should not show.
        LUCENE.setUseParentHandlers(false);
        if (!List.of("serve", "gateway").contains(RootCommand.commandName(arguments))) {
            silenceLibraries();
        }
        if (List.of("search", "get", "ls", "rm").contains(RootCommand.commandName(arguments))) {
            // The main thread spends its first second on the arguments and on Argon2.
            inBackground(Preload::run);
        } else if (RootCommand.commandName(arguments).equals("gateway")) {
            inBackground(Preload::warmUp);
        } else if (RootCommand.commandName(arguments).equals("add")) {
            // Later the compiler's queue is long, and megabytes would be sealed without the processor's instructions.
            inBackground(Preload::compileAesGcm);
        }
        System.exit(RootCommand.run(Terminal.ofProcess(), arguments));
    }

    private static void inBackground(Runnable work) {
        Thread preload = new Thread(work, "veilsearch-preload");
        preload.setDaemon(true);
        preload.start();
    }

    /** The libraries' logs can quote documents, and would mix with results. Our own warnings still show. */
    private static void silenceLibraries() {
        System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
        System.setProperty("slf4j.internal.verbosity", "ERROR");
        System.setProperty("org.springframework.boot.logging.LoggingSystem", "none");
        LogManager.getLogManager().reset();
        System.setProperty("java.util.logging.SimpleFormatter.format", "warning: %5$s%n");
        Handler warnings = new ConsoleHandler();
        warnings.setFilter(record -> String.valueOf(record.getLoggerName()).startsWith("org.veilsearch."));
        Logger.getLogger("").addHandler(warnings);
    }
}
