package org.veilsearch.gateway.internal;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.web.internal.Refusal;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;

/** Reads JSON from a request, up to a size, and says what is wrong with it without quoting its values. */
final class JsonBodies {
    private static final int MAX_BYTES = 48 << 20;
    private static final int MOST_QUOTED_CHARS = 64;
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private JsonBodies() {}

    /** Reads one object of the type. A refusal shows its caller the example. */
    static <T> T read(InputStream in, Class<T> type, String example) throws IOException {
        return parse(in, bytes -> MAPPER.readValue(bytes, type), example);
    }

    /** Reads an array of objects of the type, or just one. */
    static <T> List<T> readAll(InputStream in, Class<T> type, String example) throws IOException {
        ObjectReader reader = MAPPER.readerForListOf(type).with(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY);
        List<T> all = parse(in, bytes -> reader.<List<T>>readValue(bytes), example);
        if (all.contains(null)) {
            throw wrongForm("has a null in place of an object", example);
        }
        return all;
    }

    private static <T> T parse(InputStream in, Function<byte[], @Nullable T> parser, String example)
            throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new Refusal(
                    ErrorCode.TOO_LARGE, "A JSON body has up to " + (MAX_BYTES >> 20) + " MiB; upload it as a file");
        }
        try {
            return Optional.ofNullable(parser.apply(bytes)).orElseThrow(() -> wrongForm("is not an object", example));
        } catch (JacksonException e) {
            throw wrongForm(faultOf(e), example);
        }
    }

    /** Refuses a body for a fault, which is a phrase such as "has no name". */
    static Refusal wrongForm(String fault, String example) {
        return Refusal.invalid("The JSON " + fault + "; send something like " + example);
    }

    /** A name from a request, cut to a length that suits a message. */
    static String quoted(String name) {
        return "'" + StringUtils.truncate(name, MOST_QUOTED_CHARS) + "'";
    }

    private static String faultOf(JacksonException failure) {
        String fault = failure instanceof UnrecognizedPropertyException unknown
                ? "has an unknown key, " + quoted(unknown.getPropertyName())
                : failure instanceof StreamReadException
                        ? "is malformed, repeats a key or is not in UTF-8"
                        : "has a value that is missing, surplus or of the wrong type";
        TokenStreamLocation place = failure.getLocation();
        return place == null || place.getColumnNr() < 1
                ? fault
                : fault + ", near line " + place.getLineNr() + ", column " + place.getColumnNr();
    }
}
