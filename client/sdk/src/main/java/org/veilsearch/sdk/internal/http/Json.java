package org.veilsearch.sdk.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import com.google.gson.Strictness;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.annotations.SerializedName;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The control messages. Fields that a later service adds are ignored. It uses Gson, because an application's framework
 * sets the versions of Jackson's parts, and no one Jackson runs under them all.
 */
public final class Json {
    private static final Gson GSON = new GsonBuilder()
            .setStrictness(Strictness.STRICT)
            .disableHtmlEscaping()
            .serializeNulls()
            .registerTypeAdapter(byte[].class, (JsonSerializer<byte[]>) (bytes, type, context) ->
                    new JsonPrimitive(Base64.getEncoder().encodeToString(bytes)))
            .registerTypeAdapter(byte[].class, (JsonDeserializer<byte[]>)
                    (text, type, context) -> Base64.getDecoder().decode(text.getAsString()))
            .registerTypeAdapterFactory(new WholeRecords())
            .create();

    private Json() {}

    public static byte[] write(Object message) {
        return GSON.toJson(message).getBytes(UTF_8);
    }

    /** Empty unless the bytes are such a message, with a value for each of its fields. */
    public static <T> Optional<T> read(byte[] bytes, Class<T> type) {
        try {
            return Optional.ofNullable(GSON.fromJson(new String(bytes, UTF_8), type));
        } catch (RuntimeException e) {
            // Gson passes a record's own refusal on as a plain RuntimeException.
            return Optional.empty();
        }
    }

    /** Refuses a record that lacks a field, where Gson would put null or 0. */
    private static final class WholeRecords implements TypeAdapterFactory {
        @Override
        public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
            if (!type.getRawType().isRecord()) {
                return null;
            }
            TypeAdapter<T> lenient = gson.getDelegateAdapter(this, type);
            List<String> names = Arrays.stream(type.getRawType().getDeclaredFields())
                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                    .map(field -> Optional.ofNullable(field.getAnnotation(SerializedName.class))
                            .map(SerializedName::value)
                            .orElse(field.getName()))
                    .toList();
            return new TypeAdapter<>() {
                @Override
                public void write(JsonWriter out, T value) throws IOException {
                    lenient.write(out, value);
                }

                @Override
                public T read(JsonReader in) throws IOException {
                    JsonObject fields =
                            gson.getAdapter(JsonElement.class).read(in).getAsJsonObject();
                    if (names.stream()
                            .anyMatch(name ->
                                    !fields.has(name) || fields.get(name).isJsonNull())) {
                        throw new JsonParseException("A field has no value");
                    }
                    return lenient.fromJsonTree(fields);
                }
            };
        }
    }
}
