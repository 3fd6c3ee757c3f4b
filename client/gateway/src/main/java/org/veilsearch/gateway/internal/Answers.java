package org.veilsearch.gateway.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.EarlierVersion;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.StoredDocument;

/** Documents as the routes describe them. They have the keys of the command line's JSON, and types for the OpenAPI description. */
final class Answers {
    private Answers() {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    @Schema(name = "Document")
    record Described(
            String id,
            String name,
            String title,
            @Schema(format = "date-time") String date,
            long size,
            long version,
            Map<String, List<String>> fields,
            @Nullable String source,

            @Schema(description = "Why its text is missing or incomplete") @Nullable
            String textProblem,

            @Schema(format = "date-time") @Nullable String arrivedAt,

            @Schema(description = "In an inbox, the label of the invitation that sent it") @Nullable
            String invitation,

            @Schema(
                    description =
                            "In an inbox: `owner`, `invitation`, or `unproven` if only the service says who sent it")
            @Nullable
            String sentBy) {

        static Described of(DocumentInfo document) {
            return new Described(
                    document.id(),
                    document.name(),
                    document.title(),
                    document.date().toString(),
                    document.size(),
                    document.version(),
                    document.fields(),
                    document.source().orElse(null),
                    document.textProblem().orElse(null),
                    document.arrivedAt().map(Instant::toString).orElse(null),
                    document.invitation().orElse(null),
                    document.sentBy().map(Object::toString).orElse(null));
        }
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    @Schema(name = "Hit")
    record Found(
            @JsonUnwrapped Described document,
            @Nullable Integer score,
            @Nullable Double relevance,
            @Nullable Snippet snippet) {

        static Found of(Hit hit) {
            return new Found(
                    Described.of(hit.document()),
                    hit.score().isPresent() ? hit.score().getAsInt() : null,
                    hit.relevance().isPresent() ? hit.relevance().getAsDouble() : null,
                    hit.snippet().orElse(null));
        }
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record DocumentText(
            @JsonUnwrapped Described document,
            String text,

            @Schema(description = "Where the words of `q` stand in the text, counted in UTF-16 code units") @Nullable
            List<Snippet.Span> highlights) {

        static DocumentText of(StoredDocument document, @Nullable List<Snippet.Span> highlights) {
            return new DocumentText(Described.of(document.info()), document.text(), highlights);
        }
    }

    record Version(
            @JsonUnwrapped Described document,
            @Schema(format = "date-time") String replacedAt) {

        static Version of(EarlierVersion version) {
            return new Version(
                    Described.of(version.document()), version.replacedAt().toString());
        }
    }
}
