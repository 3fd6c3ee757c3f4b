package org.veilsearch.sdk;

import java.util.function.Consumer;

/** How to add documents. Immutable. */
public final class AddOptions {
    private static final AddOptions DEFAULTS = new AddOptions(false, outcome -> {});

    private final boolean replaceByName;
    private final Consumer<AddOutcome> listener;

    private AddOptions(boolean replaceByName, Consumer<AddOutcome> listener) {
        this.replaceByName = replaceByName;
        this.listener = listener;
    }

    /** Nothing is replaced by name, and nobody listens. */
    public static AddOptions defaults() {
        return DEFAULTS;
    }

    /** Lets a document replace the one that has its name, even from another source. Senders never replace. */
    public AddOptions withReplaceByName(boolean replace) {
        return new AddOptions(replace, listener);
    }

    /** Hears what became of each document, on the calling thread, once that is durable. */
    public AddOptions withListener(Consumer<AddOutcome> listener) {
        return new AddOptions(replaceByName, listener);
    }

    /** See {@link #withReplaceByName}. */
    public boolean replaceByName() {
        return replaceByName;
    }

    /** See {@link #withListener}. */
    public Consumer<AddOutcome> listener() {
        return listener;
    }
}
