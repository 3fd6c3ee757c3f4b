package org.veilsearch.cli.internal;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.gateway.internal.Library;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Veilsearch;

/** A user's own collections, and the grants that they have accepted. A grant hides an own collection of its name. */
final class UsersLibrary implements Library, AutoCloseable {
    private final Supplier<Veilsearch> own;
    private final BooleanSupplier hasService;
    private final AcceptedGrants grants;
    private final Function<Grant, Veilsearch> connect;
    private final Consumer<String> warn;
    private final Map<String, Veilsearch> recipients = new ConcurrentHashMap<>();
    private @Nullable Veilsearch client;

    UsersLibrary(
            Supplier<Veilsearch> own,
            BooleanSupplier hasService,
            AcceptedGrants grants,
            Function<Grant, Veilsearch> connect,
            Consumer<String> warn) {
        this.own = own;
        this.hasService = hasService;
        this.grants = grants;
        this.connect = connect;
        this.warn = warn;
    }

    @Override
    public List<Entry> list() {
        List<String> shared = grants.names();
        List<Entry> entries = new ArrayList<>();
        for (String alias : shared) {
            try {
                grants.find(alias).stream()
                        .flatMap(grant -> recipient(grant).list().stream())
                        .forEach(each -> entries.add(new Entry(alias, each.scheme(), each.documents(), true)));
            } catch (VeilsearchException e) {
                warn.accept(alias + ": " + e.getMessage());
            }
        }
        if (shared.isEmpty() || hasService.getAsBoolean()) {
            client().list().stream()
                    .filter(each -> !shared.contains(each.name()))
                    .forEach(each -> entries.add(new Entry(each.name(), each.scheme(), each.documents(), false)));
        }
        return entries;
    }

    @Override
    public DocumentCollection open(String name) {
        return grants.find(name).map(this::open).orElseGet(() -> client().open(name));
    }

    @Override
    public DocumentCollection create(String name, CollectionOptions options) {
        if (grants.names().contains(name)) {
            throw new VeilsearchException("You accepted a grant as '" + name + "'; choose another name");
        }
        return client().create(name, options);
    }

    DocumentCollection open(Grant grant) {
        return recipient(grant).open(grant.collectionName());
    }

    synchronized Veilsearch client() {
        if (client == null) {
            client = own.get();
        }
        return client;
    }

    @Override
    public synchronized void close() {
        recipients.values().forEach(Veilsearch::close);
        if (client != null) {
            client.close();
        }
    }

    private Veilsearch recipient(Grant grant) {
        return recipients.computeIfAbsent(
                HexFormat.of().formatHex(Primitives.sha256().digest(grant.encode())), unused -> connect.apply(grant));
    }
}
