package org.veilsearch.gateway.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.ingest.Ingest;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.web.internal.Refusal;

/** Collects what becomes of the documents of one request, and makes its answer. */
final class Outcomes implements Ingest.Listener {
    private final List<Outcome> all = new ArrayList<>();

    @Override
    public void skipped(String name, String reason) {
        all.add(new Outcome(null, name, "failed", reason));
    }

    /** Forgets an earlier attempt, whose collection has gone. */
    void startOver() {
        all.clear();
    }

    /** Runs an add. If that stops on the way, the refusal says how many documents the service had confirmed. */
    List<Outcome> of(AddOptions options, Consumer<AddOptions> add) {
        try {
            add.accept(options.withListener(each -> all.add(Outcome.of(each))));
            return all;
        } catch (VeilsearchException e) {
            Refusal refusal = Problems.explainSdkFailure(e);
            int stored = stored().size();
            String count = stored == 0
                    ? "No document is known to be stored"
                    : stored == 1
                            ? "At least 1 document was stored before that"
                            : "At least " + stored + " documents were stored before that";
            refusal.setDetail(String.valueOf(e.getMessage()).replaceFirst("\\.?$", ". ") + count);
            refusal.getBody().setProperty("stored", stored);
            throw refusal;
        }
    }

    /** The answer to an upload, which must have stored something. */
    ResponseEntity<Stored> answer() {
        List<Outcome> stored = stored();
        if (stored.isEmpty()) {
            throw new Refusal(
                    422,
                    "not-stored",
                    all.stream()
                            .findFirst()
                            .map(each -> each.name + " was not stored: " + each.problem)
                            .orElse("The upload holds no document"));
        }
        return ResponseEntity.status(isWhole() ? HttpStatus.CREATED : HttpStatus.MULTI_STATUS)
                .body(new Stored(requireNonNull(stored.get(0).id), stored.get(0).name, all));
    }

    boolean isWhole() {
        return stored().size() == all.size();
    }

    private List<Outcome> stored() {
        return all.stream().filter(each -> each.id != null).toList();
    }

    /** The answer to an upload. Its id and name are those of the first document that was stored. */
    record Stored(String id, String name, List<Outcome> documents) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Outcome(
            @Nullable String id,
            String name,

            @Schema(description = "`added`, `replaced`, `updated`, `unchanged`, `overtaken` or `failed`")
            String status,

            @Nullable String problem) {

        static Outcome of(AddOutcome outcome) {
            return new Outcome(
                    outcome.id().orElse(null),
                    outcome.name(),
                    outcome.status().name().toLowerCase(Locale.ROOT),
                    outcome.problem().orElse(null));
        }
    }
}
