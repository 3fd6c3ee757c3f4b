package org.veilsearch.service.internal.settings;

import java.nio.file.Path;

/** The service's own folder. */
public record DataFolder(Path path) {}
