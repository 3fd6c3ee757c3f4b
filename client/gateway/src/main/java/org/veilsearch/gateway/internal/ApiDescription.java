package org.veilsearch.gateway.internal;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.responses.ApiResponse;
import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.stereotype.Component;

/** Completes the OpenAPI description, so that a generated client knows the errors, and which keys are always there. */
@Component
final class ApiDescription implements OpenApiCustomizer, ModelConverter {

    @Override
    public void customise(OpenAPI api) {
        ModelConverters.getInstance(true).read(Problem.class).forEach(api.getComponents()::addSchemas);
        Content problem = new Content()
                .addMediaType("application/problem+json", new MediaType().schema(new Schema<>().$ref("Problem")));
        api.getPaths().values().stream()
                .flatMap(path -> path.readOperations().stream())
                .forEach(operation -> operation
                        .getResponses()
                        .addApiResponse(
                                "4XX",
                                new ApiResponse()
                                        .description("The request was refused")
                                        .content(problem))
                        .addApiResponse(
                                "5XX",
                                new ApiResponse()
                                        .description("The gateway or the service failed")
                                        .content(problem)));
    }

    @Override
    public @Nullable Schema<?> resolve(
            AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
        Schema<?> resolved = chain.hasNext() ? chain.next().resolve(type, context, chain) : null;
        Class<?> raw = Json.mapper().constructType(type.getType()).getRawClass();
        if (resolved != null && raw.isRecord()) {
            String reference = resolved.get$ref();
            Schema<?> model = reference == null
                    ? resolved
                    : context.getDefinedModels().get(reference.substring(reference.lastIndexOf('/') + 1));
            if (model != null) {
                alwaysPresent(raw)
                        .filter(key -> model.getRequired() == null
                                || !model.getRequired().contains(key))
                        .forEach(model::addRequiredItem);
            }
        }
        return resolved;
    }

    private static Stream<String> alwaysPresent(Class<?> record) {
        return Arrays.stream(record.getRecordComponents())
                .filter(component -> !component.getAnnotatedType().isAnnotationPresent(Nullable.class))
                .flatMap(component -> component.getAccessor().isAnnotationPresent(JsonUnwrapped.class)
                        ? alwaysPresent(component.getType())
                        : Stream.of(component.getName()));
    }

    /**
     * What {@link Problems} writes.
     *
     * @param position where in the query a syntax error is
     * @param stored how many documents an interrupted upload had stored
     */
    record Problem(
            String type,
            String title,
            int status,
            String detail,
            String code,
            @Nullable Integer position,
            @Nullable Integer stored) {}
}
