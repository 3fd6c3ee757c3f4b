package org.veilsearch.protocol.internal;

import java.util.regex.Pattern;

/**
 * The name under which a collection's copy is filled, until it takes the collection's place. The copy holds nothing that
 * the collection needs, and the next attempt removes whatever else is put into it.
 */
public final class UnfinishedCopy {
    private static final String PREFIX = "unfinished-copy-";
    private static final Pattern NAME = Pattern.compile(PREFIX + "[0-9a-f]{32}");

    private UnfinishedCopy() {}

    public static String nameFor(CollectionId original) {
        return PREFIX + original.hex();
    }

    public static boolean isNamed(String name) {
        return NAME.matcher(name).matches();
    }

    /** What to tell a user who meets such a copy. */
    public static String explain(String name) {
        return ("'%1$s' is the work of an `upgrade` or `replace-keyring` that has not ended, and the collection that it copies"
                        + " is whole; run that command again to finish, or give it up with `veilsearch drop %1$s`")
                .formatted(name);
    }
}
