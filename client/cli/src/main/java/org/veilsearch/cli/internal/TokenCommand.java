package org.veilsearch.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.AccessControl;
import org.veilsearch.sdk.TokenInfo;
import org.veilsearch.sdk.TokenRole;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "token", description = "Create, list, withdraw or resume a collection's tokens.")
final class TokenCommand extends CollectionCommand {
    @Option(
            names = "--create",
            paramLabel = "ROLE",
            description = "Print a new token for a device with this keyring: owner, or reader.")
    @Nullable
    String role;

    @Option(names = "--label", paramLabel = "L", description = "Names the new token. The service can read it.")
    String label = "";

    @Option(names = "--days", paramLabel = "N", description = "Let the new token expire.")
    @Nullable
    Integer days;

    @Option(names = "--list", description = "List the tokens and invitations that have not ended.")
    boolean list;

    @Option(
            names = "--withdraw",
            paramLabel = "ID",
            description = "End a token or an invitation, and all that it issued.")
    @Nullable
    String withdraw;

    @Option(
            names = "--resume",
            description = "After a restore: let the suspended tokens, invitations and grants work again.")
    boolean resume;

    static String describe(TokenInfo token) {
        String expiry = token.expiresAt().map(time -> "  (until " + time + ")").orElse("");
        String role = token.role().name().toLowerCase(Locale.ROOT);
        return Terminal.columns(token.id(), role, token.createdAt().toString(), token.label() + expiry);
    }

    @Override
    void run() {
        requireOne(
                "Give one of --create ROLE, --list, --withdraw ID and --resume",
                role != null,
                list,
                withdraw != null,
                resume);
        if (role == null && (days != null || !label.isEmpty())) {
            throw wrongUsage("--days and --label describe a new token, and go with --create");
        } else if (role != null) {
            create(role);
        } else if (withdraw != null) {
            AccessControl access = open().access();
            confirmOnTerminal(
                    "This locks out whoever has that token, or a token, invitation or grant that was made with it");
            access.withdrawToken(withdraw);
            print("Withdrew the token");
        } else if (resume) {
            resume(open().access());
        } else {
            open().access().tokens().forEach(token -> print(describe(token)));
        }
    }

    private void resume(AccessControl access) {
        access.tokens().forEach(token -> note(describe(token)));
        access.grants()
                .forEach(grant -> note(Terminal.columns(
                        grant.recipient(), "grant", grant.createdAt().toString(), grant.label())));
        confirm("This lets all of these in, even one that another device ended after the backup");
        print("Resumed " + Terminal.count(access.resumeAfterRestore(), "token"));
    }

    private void create(String typed) {
        if (!typed.matches("(?i)owner|reader") || (days != null && days < 1)) {
            throw wrongUsage("ROLE is owner or reader, and --days is 1 or more. A sender needs `veilsearch invite`");
        }
        TokenRole wanted = TokenRole.valueOf(typed.toUpperCase(Locale.ROOT));
        AccessControl access = open().access();
        SecretBytes token = days == null
                ? access.issueToken(wanted, label)
                : access.issueToken(wanted, label, Instant.now().plus(Duration.ofDays(days)));
        note("Set VEILSEARCH_TOKEN to it on the other device. It is not shown again.");
        print(new String(token.expose(), UTF_8));
    }
}
