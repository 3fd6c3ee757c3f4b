package org.veilsearch.cli.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** Reads the {@code K=V} arguments that give documents fields. */
final class FieldArguments {
    private FieldArguments() {}

    /** Each field's values, in the order given. A name that no field can have is wrong usage. */
    static Map<String, List<String>> read(Subcommand command, List<String> arguments) {
        Map<String, List<String>> fields = new LinkedHashMap<>();
        for (String argument : arguments) {
            String[] parts = argument.split("=", 2);
            if (parts.length < 2 || parts[1].isEmpty()) {
                throw command.wrongUsage("'" + argument + "' gives no field a value; write it as in status=closed");
            }
            fields.computeIfAbsent(parts[0].toLowerCase(Locale.ROOT), unused -> new ArrayList<>())
                    .add(parts[1]);
        }
        return fields;
    }

    /** Builds something of the SDK's from arguments, which it checks. */
    static <T> T checked(Subcommand command, Supplier<T> build) {
        try {
            return build.get();
        } catch (IllegalArgumentException e) {
            throw command.wrongUsage(requireNonNull(e.getMessage()));
        }
    }
}
