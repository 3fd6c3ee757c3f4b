package org.veilsearch.sdk;

import java.util.ServiceLoader;

/** Holds the one {@link Provider}, from its first use. */
final class Providers {
    static final Provider LOADED = ServiceLoader.load(Provider.class, Provider.class.getClassLoader())
            .findFirst()
            .orElseThrow(() -> new IllegalStateException(
                    "The SDK's jar was repacked without its META-INF/services; keep those files"));

    private Providers() {}
}
