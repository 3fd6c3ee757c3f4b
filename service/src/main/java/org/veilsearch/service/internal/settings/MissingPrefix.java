package org.veilsearch.service.internal.settings;

import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.veilsearch.core.VeilsearchException;

/**
 * Refuses a setting that lacks its prefix. Spring ignores a name that it does not know, so a bare {@code catalog.url}
 * would leave the service on SQLite.
 */
public final class MissingPrefix {
    private static final Set<String> OURS = Arrays.stream(Settings.class.getRecordComponents())
            .map(setting -> firstPart(setting.getName()))
            .collect(Collectors.toUnmodifiableSet());

    private MissingPrefix() {}

    public static void refuse(Set<String> typed) {
        for (String name : typed) {
            if (OURS.contains(firstPart(name))) {
                throw new VeilsearchException("There is no setting " + name + "; write veilsearch." + name);
            }
        }
    }

    private static String firstPart(String name) {
        return name.replaceAll("\\..*|[-_]", "").toLowerCase(Locale.ROOT);
    }
}
