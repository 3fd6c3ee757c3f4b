package org.veilsearch.benchmarks.report;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * All that one run found, which is all that its page needs. Times are in nanoseconds, and sizes in bytes.
 *
 * @param notes what is not a number, such as the processor's name
 */
record Results(Depth depth, List<String> sections, Map<String, String> notes, List<Figure> figures) {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(SerializationFeature.INDENT_OUTPUT)
            .build();

    static Results empty(Depth depth) {
        return new Results(depth, new ArrayList<>(), new TreeMap<>(), new ArrayList<>());
    }

    static Results read(Path file) {
        try {
            return Optional.ofNullable(JSON.readValue(Files.readString(file), Results.class))
                    .orElseThrow();
        } catch (JacksonException | IOException | NoSuchElementException e) {
            throw new IllegalArgumentException(
                    "Cannot read results from " + file + "; give a results.json that a report wrote", e);
        }
    }

    void write(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, JSON.writeValueAsString(this) + "\n");
    }

    /** The conditions are written as {@code width=100}. */
    void add(String name, Amount amount, String... conditions) {
        figures.add(new Figure(name, String.join(" ", conditions), amount.value(), amount.error()));
    }

    /** The one figure of this name that has all these conditions. */
    Amount get(String name, String... conditions) {
        List<Figure> found = matching(name, conditions);
        if (found.size() != 1) {
            throw new IllegalArgumentException(
                    "The results have %d figures %s %s, and the page needs one; measure again"
                            .formatted(found.size(), name, List.of(conditions)));
        }
        return new Amount(found.get(0).value, found.get(0).error);
    }

    double value(String name, String... conditions) {
        return get(name, conditions).value();
    }

    boolean has(String name, String... conditions) {
        return !matching(name, conditions).isEmpty();
    }

    /** The values that one condition takes among such figures, in the order of measurement. There is at least one. */
    List<String> values(String key, String name, String... conditions) {
        List<String> values = matching(name, conditions).stream()
                .flatMap(figure -> figure.conditionList().stream())
                .filter(condition -> condition.startsWith(key + "="))
                .map(condition -> condition.substring(key.length() + 1))
                .distinct()
                .toList();
        if (values.isEmpty()) {
            throw new IllegalArgumentException("The results have no " + name + " by " + key + "; measure again");
        }
        return values;
    }

    String note(String name) {
        return requireNonNull(notes.get(name), () -> "The results have no note of the " + name + "; measure again");
    }

    private List<Figure> matching(String name, String... conditions) {
        return figures.stream()
                .filter(figure ->
                        figure.name.equals(name) && figure.conditionList().containsAll(List.of(conditions)))
                .toList();
    }

    record Figure(String name, String conditions, double value, double error) {
        List<String> conditionList() {
            return List.of(conditions.split(" "));
        }
    }
}
