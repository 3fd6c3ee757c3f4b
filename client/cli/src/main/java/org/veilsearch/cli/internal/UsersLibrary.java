package org.veilsearch.cli.internal;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.gateway.internal.Library;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.http.CollectionApi;

/** A user's own collections, and the grants that they have accepted. No grant hides an own collection of its name. */
final class UsersLibrary implements Library, AutoCloseable {
    private final Supplier<Veilsearch> own;
    private final BooleanSupplier hasService;
    private final AcceptedGrants grants;
    private final Function<Grant, Veilsearch> connect;
    private final Consumer<String> warn;
    private final Map<String, Veilsearch> recipients = new ConcurrentHashMap<>();
    /** The names of grants for which the user's own service has been asked in vain. */
    private final Set<String> notOwn = ConcurrentHashMap.newKeySet();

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
        notOwn.clear();
        List<String> shared =
                grants.names().stream().filter(name -> !isOwn(name)).toList();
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
    public Location locate(String name) {
        return grants.find(name)
                .filter(grant -> !isOwn(name))
                .map(grant -> new Location(recipient(grant), grant.collectionName()))
                .orElseGet(() -> new Location(client(), name));
    }

    /** Someone who only has grants has no service of their own. */
    @Override
    public void ping() {
        if (hasService.getAsBoolean()) {
            client().ping();
        }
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

    /** Whether a grant's name is also that of an own collection, which may have been out of reach when the grant was accepted. */
    private boolean isOwn(String name) {
        if (notOwn.contains(name) || !hasService.getAsBoolean()) {
            return false;
        } else if (!ownServiceHas(name)) {
            notOwn.add(name);
            return false;
        }
        warn.accept(("'%1$s' is your own collection. To reach the grant of that name, accept it again with --as NAME;"
                        + " `veilsearch accept --forget %1$s` ends this warning")
                .formatted(name));
        return true;
    }

    private boolean ownServiceHas(String name) {
        try {
            client().open(name);
            return true;
        } catch (ServiceException e) {
            return !CollectionApi.isRefusal(e, ErrorCode.UNKNOWN_COLLECTION) && client().remembers(name);
        } catch (RollbackException e) {
            return true;
        } catch (VeilsearchException e) {
            // It is someone else's, or the user has no way into that service.
            return false;
        }
    }

    private Veilsearch recipient(Grant grant) {
        return recipients.computeIfAbsent(
                HexFormat.of().formatHex(Primitives.sha256().digest(grant.encode())), unused -> connect.apply(grant));
    }
}
