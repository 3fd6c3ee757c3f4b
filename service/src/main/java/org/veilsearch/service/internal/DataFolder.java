package org.veilsearch.service.internal;

import java.nio.file.Path;

/** The service's own folder. */
public record DataFolder(Path path) {}
