package org.veilsearch.service.internal.catalog;

/** What every request needs to know of a collection. */
public record StoredCollection(String id, String name, String scheme, int keywords) {}
