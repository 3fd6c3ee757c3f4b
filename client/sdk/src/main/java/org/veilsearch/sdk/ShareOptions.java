package org.veilsearch.sdk;

import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What to share, and how the recipient reaches it. Immutable. */
public final class ShareOptions {
    private static final ShareOptions DEFAULTS = new ShareOptions(List.of(), "", null);

    private final List<String> keywords;
    private final String label;
    private final @Nullable URI address;

    private ShareOptions(List<String> keywords, String label, @Nullable URI address) {
        this.keywords = List.copyOf(keywords);
        this.label = label;
        this.address = address;
    }

    /** The whole of a full-text collection, at the address that this client uses. */
    public static ShareOptions defaults() {
        return DEFAULTS;
    }

    /** Shares those documents of a {@code peks} inbox that have any of these keywords, now or later. */
    public ShareOptions withKeywords(List<String> keywords) {
        return new ShareOptions(keywords, label, address);
    }

    /** A reminder of who the recipient is, for the list of grants. */
    public ShareOptions withLabel(String label) {
        return new ShareOptions(keywords, label, address);
    }

    /** For a recipient who reaches the service at another address. */
    public ShareOptions withAddress(URI address) {
        return new ShareOptions(keywords, label, address);
    }

    /** See {@link #withKeywords}. */
    public List<String> keywords() {
        return keywords;
    }

    /** See {@link #withLabel}. */
    public String label() {
        return label;
    }

    /** See {@link #withAddress}. */
    public Optional<URI> address() {
        return Optional.ofNullable(address);
    }
}
