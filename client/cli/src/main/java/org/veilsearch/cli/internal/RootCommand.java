package org.veilsearch.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static picocli.CommandLine.ScopeType.INHERIT;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.InvalidMessageException;
import org.veilsearch.sdk.QuerySyntaxException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** The options that every command has, and how a failure becomes one line and a status. */
@Command(
        name = "veilsearch",
        description = "Search over encrypted documents. The service stores what it cannot read.",
        synopsisSubcommandLabel = "COMMAND",
        footerHeading = "%nVariables:%n",
        footer = {
            "  VEILSEARCH_HOME        Folder of the keyring and cache (~/.veilsearch)",
            "  VEILSEARCH_CACHE_SIZE  The most disk for that cache (20GB)",
            "  VEILSEARCH_PASSPHRASE  In place of the prompt",
            "  VEILSEARCH_KMS         A key of AWS KMS or Vault, in place of a passphrase",
            "  VEILSEARCH_SERVER      The service's URL (that of the last local `serve`)",
            "  VEILSEARCH_TOKEN       The token for that service"
        })
public final class RootCommand {
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            ServeCommand.class,
            DoctorCommand.class,
            KeyringCommands.Keygen.class,
            KeyringCommands.Passphrase.class,
            ReplaceKeyringCommand.class,
            CreateCommand.class,
            AddCommand.class,
            SearchCommand.class,
            GetCommand.class,
            DocumentCommands.Show.class,
            DocumentCommands.Change.class,
            DocumentCommands.Values.class,
            ListCommand.class,
            RemoveCommands.Remove.class,
            RemoveCommands.Purge.class,
            RemoveCommands.Drop.class,
            EveryDocumentCommands.Verify.class,
            EveryDocumentCommands.Reindex.class,
            EveryDocumentCommands.Export.class,
            InviteCommand.class,
            SendCommand.class,
            AbsorbCommand.class,
            KeywordCommand.class,
            UpgradeCommand.class,
            KeyringCommands.ShowIdentity.class,
            ShareCommands.Share.class,
            AcceptCommand.class,
            ShareCommands.ListGrants.class,
            ShareCommands.Revoke.class,
            ShareCommands.Rotate.class,
            TokenCommand.class,
            CreatorCommand.class,
            BackupCommands.Take.class,
            BackupCommands.PutBack.class,
            GatewayCommand.class,
            FheCommands.class,
            CompletionCommand.class);

    final Terminal terminal;

    @Option(names = "--yes", scope = INHERIT, description = "Answer yes to every question.")
    boolean yes;

    @Option(
            names = "--accept-rollback",
            scope = INHERIT,
            description = "Trust an older state, after the service was restored.")
    boolean acceptRollback;

    @Option(names = "--allow-http", scope = INHERIT, description = "Allow plain HTTP to another machine.")
    boolean allowHttp;

    @Option(names = "--debug", scope = INHERIT, description = "Print a failure's stack trace.")
    boolean debug;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private RootCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Runs a command line, and returns its exit status. */
    public static int run(Terminal terminal, String... arguments) {
        RootCommand root = new RootCommand(terminal);
        CommandLine commands = new CommandLine(root);
        commandsFor(arguments).forEach(commands::addSubcommand);
        commands.setExpandAtFiles(false)
                .setPosixClusteredShortOptionsAllowed(false)
                .setOut(new PrintWriter(terminal.out(), true, UTF_8))
                .setErr(new PrintWriter(terminal.err(), true, UTF_8))
                .setParameterExceptionHandler((problem, given) -> root.wrongUsage(problem))
                .setExecutionExceptionHandler((failure, command, parsed) -> root.fail(failure));
        commands.getCommandSpec().version("Veilsearch " + version());

        if (arguments.length == 0) {
            commands.usage(commands.getErr());
            return ExitCode.USAGE;
        }
        try {
            return commands.execute(
                    commandName(arguments).equals("search") ? SearchCommand.shieldNegations(arguments) : arguments);
        } catch (OutOfMemoryError e) {
            terminal.error("Java ran out of memory; give it more, as with JAVA_OPTS=-Xmx4g, and run the command again");
            return ExitCode.SOFTWARE;
        }
    }

    public static String commandName(String... arguments) {
        return Arrays.stream(arguments)
                .filter(each -> !each.startsWith("-"))
                .findFirst()
                .orElse("");
    }

    /** Reading every command's options takes a fifth of a second, and only help and completion need them all. */
    private static List<Class<?>> commandsFor(String... arguments) {
        String name = arguments.length == 0 ? "" : arguments[0];
        return COMMANDS.stream()
                .filter(command -> command != CompletionCommand.class
                        && command.getAnnotation(Command.class).name().equals(name))
                .findFirst()
                .map(List::<Class<?>>of)
                .orElse(COMMANDS);
    }

    static String version() {
        return Objects.requireNonNullElse(RootCommand.class.getPackage().getImplementationVersion(), "unreleased");
    }

    private int wrongUsage(CommandLine.ParameterException problem) {
        String cause = problem instanceof CommandLine.UnmatchedArgumentException unmatched
                        && !unmatched.getUnmatched().isEmpty()
                ? explain(unmatched)
                : problem.getMessage();
        terminal.error(
                cause + "; see `" + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help`");
        return ExitCode.USAGE;
    }

    private static String explain(CommandLine.UnmatchedArgumentException problem) {
        String typed = problem.getUnmatched().get(0);
        CommandLine.Model.CommandSpec command = problem.getCommandLine().getCommandSpec();
        boolean isCommand = !problem.isUnknownOption() && !command.subcommands().isEmpty();
        return (isCommand ? "There is no command '" + typed + "'" : problem.getMessage())
                + Misspellings.nearest(typed, (isCommand ? command.subcommands() : command.optionsMap()).keySet())
                        .filter(name -> isCommand || problem.isUnknownOption())
                        .map(name -> " (did you mean " + name + "?)")
                        .orElse("");
    }

    private int fail(Exception failure) {
        Throwable cause = failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
        if (cause instanceof VeilsearchException) {
            terminal.error(String.valueOf(cause.getMessage()));
        } else if (cause instanceof IOException io) {
            terminal.error(
                    "A file cannot be used: " + DurableFiles.reason(io) + "; check it, and run the command again");
        } else {
            terminal.error("Veilsearch has a fault (" + cause + "); run the command with --debug, and report it");
        }
        if (debug) {
            failure.printStackTrace(terminal.err());
        }
        return failure instanceof QuerySyntaxException || failure instanceof InvalidMessageException
                ? ExitCode.USAGE
                : ExitCode.SOFTWARE;
    }
}
