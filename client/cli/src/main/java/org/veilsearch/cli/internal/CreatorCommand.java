package org.veilsearch.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.Creators;
import org.veilsearch.sdk.internal.http.CreatorApi;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "creator",
        description = "Manage the tokens of an application that creates collections, and owns only those.")
final class CreatorCommand extends Subcommand {
    @Parameters(
            paramLabel = "CREATOR",
            description = "A name for the application. Its collections belong to this name.")
    String name = "";

    @Option(names = "--create", description = "Print a new token.")
    boolean create;

    @Option(names = "--days", paramLabel = "N", description = "Let the new token expire.")
    @Nullable
    Integer days;

    @Option(names = "--list", description = "List its tokens that have not ended.")
    boolean list;

    @Option(names = "--withdraw", paramLabel = "ID", description = "End a token, and all that it issued.")
    @Nullable
    String withdraw;

    @Option(names = "--give", paramLabel = "NAME", description = "Make an existing collection this creator's.")
    @Nullable
    String give;

    @Override
    void run() {
        requireOne(
                "Give one of --create, --list, --withdraw ID and --give NAME",
                create,
                list,
                withdraw != null,
                give != null);
        if (days != null && (!create || days < 1)) {
            throw wrongUsage("--days is 1 or more, and goes with --create");
        }
        Creators creators = new CreatorApi(admin().connection());
        if (create) {
            SecretBytes token = days == null
                    ? creators.issueToken(name)
                    : creators.issueToken(name, Instant.now().plus(Duration.ofDays(days)));
            note("Give it to the application as its token. It is not shown again.");
            print(new String(token.expose(), UTF_8));
        } else if (withdraw != null) {
            confirmOnTerminal(
                    "This locks out whoever has that token, or a token, invitation or grant that was made with it");
            creators.withdrawToken(name, withdraw);
            print("Withdrew the token");
        } else if (give != null) {
            creators.give(name, give);
            print("'" + give + "' now belongs to the creator '" + name + "'");
        } else {
            creators.tokens(name)
                    .forEach(token -> print(Terminal.columns(
                            token.id(),
                            token.createdAt()
                                    + token.expiresAt()
                                            .map(time -> "  (until " + time + ")")
                                            .orElse(""))));
        }
    }
}
