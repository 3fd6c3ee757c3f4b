package org.veilsearch.service.internal.access;

import io.github.bucket4j.Bucket;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Role;
import org.veilsearch.service.internal.settings.Settings;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** Who did what: a line of JSON for each request. It has no header, body or query string, and so no token or trapdoor. */
@Component
final class AuditLog {
    /** The paths that are logged. Anything else in a path could be a secret that was pasted in the wrong place. */
    private static final Pattern PATH = Pattern.compile(
            "/v1/(collections(/NAME)?|creators/NAME(/collections/NAME)?|backups|blobs|restore|moves|protocol)(/([a-z]{1,12}|[0-9a-f]{32})){0,3}"
                    .replace("NAME", "[\\w.-]{1,64}"));

    private static final Pattern SENDERS_ROUTE = Pattern.compile("/v1/collections/([^/]+)(/documents(/room)?)?");

    private static final ObjectWriter JSON = JsonMapper.shared().writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);

    private final AuditFiles files;
    private final Clock clock;
    private final boolean keepsSendersAddresses;
    /** Strangers and the throttled cost nothing to send, so they must not be able to push the rest out. */
    private final Bucket refusals = Throttle.perSecond(10);

    AuditLog(AuditFiles files, Clock clock, Settings settings) {
        this.keepsSendersAddresses = settings.auditSenderAddresses();
        this.files = files;
        this.clock = clock;
    }

    void record(HttpServletRequest request, Optional<Caller> caller, int status) {
        String path = request.getServletPath();
        boolean cheap = caller.isEmpty() || status == ErrorCode.TOO_MANY_REQUESTS.status();
        if (!path.startsWith("/v1/") || (cheap && !refusals.tryConsume(1))) {
            return;
        }
        Instant now = clock.instant();
        Line line = new Line(
                now.toString(),
                caller.map(Caller::id).orElse(""),
                caller.map(Caller::label).orElse(""),
                keepsSendersAddresses || !mayBeSender(path, caller) ? request.getRemoteAddr() : "",
                request.getMethod().length() < 8 ? request.getMethod() : "",
                PATH.matcher(path).matches() && !path.contains("/vs_") ? path : "(other)",
                status);
        files.append(now, JSON.writeValueAsString(line));
    }

    /** A cancelled invitation is an unknown token, so on a sender's routes a stranger counts as one too. */
    private static boolean mayBeSender(String path, Optional<Caller> caller) {
        Matcher route = SENDERS_ROUTE.matcher(path);
        boolean onRoute = route.matches();
        return caller.map(known -> known.roles().containsValue(Role.SENDER)
                        && !(onRoute && known.is(route.group(1), Role.OWNER, Role.READER)))
                .orElse(onRoute);
    }

    record Line(String time, String who, String label, String from, String method, String path, int status) {}
}
