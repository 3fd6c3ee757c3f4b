package org.veilsearch.cli.internal;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(name = "generate-completion", description = "Print a completion script for bash and zsh.")
final class CompletionCommand extends Subcommand {
    @Override
    void run() {
        print(AutoComplete.bash("veilsearch", spec.root().commandLine()));
    }
}
