package org.veilsearch.ingest;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.tika.detect.EncodingResult;
import org.apache.tika.ml.chardetect.MojibusterEncodingDetector;

/** Guesses the legacy code page of text that has no label. The model is loaded on first use. */
final class CharsetGuess {
    private static final MojibusterEncodingDetector DETECTOR = load();

    private CharsetGuess() {}

    static Charset of(byte[] bytes) {
        List<EncodingResult> results = DETECTOR.detect(bytes);
        return results.isEmpty() ? TextDecoder.WESTERN : results.get(0).getCharset();
    }

    private static MojibusterEncodingDetector load() {
        try {
            return new MojibusterEncodingDetector();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
