package org.veilsearch.sdk.internal.hxt;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.internal.pages.PageWriter;
import org.veilsearch.sdk.internal.pages.SealedFile;
import org.veilsearch.sdk.internal.state.ClientMemory;

class DictionaryTest {
    private static final int[] CHARACTERS = {0, 'a', 'z', 0x7f, 0x80, 0x7ff, 0x800, 0xffff, 0x1f600};

    @Test
    void agreesWithASortedMapOnTermsOfAnyCharacters(@TempDir Path folder) throws IOException {
        Random random = new Random(7);
        Supplier<String> term = () -> random.ints(1 + random.nextInt(4), 0, CHARACTERS.length)
                .mapToObj(at -> Character.toString(CHARACTERS[at]))
                .collect(Collectors.joining());
        SortedMap<String, int[]> lists = new TreeMap<>(Comparator.comparing(BytesRef::new));
        Stream.generate(term)
                .limit(800)
                .forEach(each -> lists.put(
                        each,
                        random.ints(1 + random.nextInt(300), 0, ListFormat.MAX_DOCUMENTS)
                                .toArray()));
        List<Dictionary.Entry> entries = lists.entrySet().stream()
                .map(list -> new Dictionary.Entry(new BytesRef(list.getKey()), list.getValue()))
                .toList();
        SecretBytes key = SecretBytes.random(32);
        try (OutputStream out = new PageWriter(Files.newOutputStream(folder.resolve("terms")), key, "")) {
            Dictionary.write(out, entries);
            PlainLists.write(out, entries);
        }
        try (SealedFile file = new SealedFile(folder.resolve("terms"), key, "", new ClientMemory(1 << 20).pages())) {
            Dictionary dictionary = new Dictionary(file.content());
            PlainLists read =
                    new PlainLists(dictionary, dictionary.rest().expect(PlainLists.FORMAT), ListFormat.MAX_DOCUMENTS);
            Stream.generate(term).limit(1000).forEach(each -> {
                int[] documents = lists.getOrDefault(each, new int[0]);
                assertThat(dictionary.count(each)).isEqualTo(documents.length);

                assertThat(read.of(each)).isEqualTo(Lookup.setOf(documents));
                assertThat(dictionary.startingWith(each).toList())
                        .isEqualTo(lists.keySet().stream()
                                .filter(other -> other.startsWith(each))
                                .toList());
            });
        }
    }
}
