package org.veilsearch.service.internal.access;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.settings.DataFolder;
import org.veilsearch.service.internal.settings.Settings;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** Who did what: a line of JSON for each request. It has no header, body or query string, and so no token or trapdoor. */
@Component
final class AuditLog implements AutoCloseable {
    /** Anything else in a path could be a secret that was pasted in the wrong place. */
    private static final Pattern PATH = Pattern.compile(
            "/v1/(collections(/[\\w.-]{1,64})?|backups|blobs|restore)(/([a-z]{1,12}|[0-9a-f]{32})){0,3}");

    private final AuditFiles files;
    private final Clock clock;
    /** Strangers and the throttled cost nothing to send, so they must not be able to push the rest out. */
    private final Bucket refusals = new Bucket(10);

    AuditLog(Settings settings, DataFolder data, Clock clock) {
        this.clock = clock;
        this.files = new AuditFiles(
                data.path().resolve("audit"), settings.auditLogSize().toBytes());
    }

    void record(HttpServletRequest request, Optional<Caller> caller, int status) {
        String path = request.getServletPath();
        boolean cheap = caller.isEmpty() || status == ErrorCode.TOO_MANY_REQUESTS.status();
        if (!path.startsWith("/v1/") || (cheap && !refusals.take())) {
            return;
        }
        Map<String, Object> line = new LinkedHashMap<>();
        line.put("time", clock.instant().toString());
        line.put("who", caller.map(Caller::id).orElse(""));
        line.put("label", caller.map(Caller::label).orElse(""));
        line.put("from", request.getRemoteAddr());
        line.put("method", request.getMethod().length() < 8 ? request.getMethod() : "");
        line.put("path", PATH.matcher(path).matches() && !path.contains("/vs_") ? path : "(other)");
        line.put("status", status);
        files.append(
                clock.instant(),
                JsonMapper.shared()
                        .writer()
                        .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                        .writeValueAsString(line));
    }

    @Override
    public void close() throws IOException {
        files.close();
    }
}
