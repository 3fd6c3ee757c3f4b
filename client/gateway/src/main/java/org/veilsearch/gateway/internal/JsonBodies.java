package org.veilsearch.gateway.internal;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Reads JSON from a request, up to a size, and says what is wrong with it without quoting it. */
final class JsonBodies {
    private static final int MAX_BYTES = 48 << 20;
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(tools.jackson.databind.DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private JsonBodies() {}

    /** The example shows the form that was expected. */
    static <T> T read(InputStream in, Class<T> type, String example) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new Refusal(
                    413, "too-large", "A JSON body has up to " + (MAX_BYTES >> 20) + " MiB; upload it as a file");
        }
        try {
            return Optional.ofNullable(MAPPER.readValue(bytes, type)).orElseThrow(() -> wrongForm(example));
        } catch (JacksonException e) {
            throw wrongForm(example);
        }
    }

    static Refusal wrongForm(String example) {
        return Refusal.invalid("The JSON is not as expected; send something like " + example);
    }
}
