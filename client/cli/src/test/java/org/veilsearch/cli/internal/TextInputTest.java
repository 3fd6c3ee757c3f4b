package org.veilsearch.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextInputTest {
    private static final String TEXT = "café\r\nprice\r\n";

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aMarkNamesTheEncodingAndIsNoPartOfTheText(String encoding) throws IOException {
        assertThat(TextInput.decode(("\ufeff" + TEXT).repeat(2).getBytes(encoding), "joined.txt"))
                .isEqualTo(TEXT.repeat(2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", TEXT, "<?xml version"})
    void textWithoutAMarkIsUtf8(String text) throws IOException {
        assertThat(TextInput.decode(text.getBytes(UTF_8), "queries.txt")).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16LE", "UTF-16BE"})
    void anotherEncodingWithoutAMarkIsRefused(String encoding) {
        assertThatThrownBy(() -> TextInput.decode(TEXT.getBytes(encoding), "queries.txt"))
                .hasMessageContaining("queries.txt is not in UTF-8");
    }
}
