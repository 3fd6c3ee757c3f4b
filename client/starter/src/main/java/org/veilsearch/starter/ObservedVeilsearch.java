package org.veilsearch.starter;

import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import org.veilsearch.sdk.CollectionInfo;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Creators;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.MasterKey;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.Veilsearch;

/**
 * A client whose calls, and those of its collections, are Micrometer observations named {@code veilsearch.client}. They
 * carry no query, no document's name and no failure's message. The starter applies it, and it needs no Spring.
 */
public final class ObservedVeilsearch extends Veilsearch {
    private final Veilsearch client;
    private final ObservationRegistry registry;

    private ObservedVeilsearch(Veilsearch client, ObservationRegistry registry) {
        this.client = client;
        this.registry = registry;
    }

    /** Closing the result closes the client. */
    public static Veilsearch of(Veilsearch client, ObservationRegistry registry) {
        return new ObservedVeilsearch(client, registry);
    }

    @Override
    public DocumentCollection create(String name, CollectionOptions options) {
        return observed(callsOn(name).observe("create", () -> client.create(name, options)));
    }

    @Override
    public DocumentCollection open(String name) {
        return observed(callsOn(name).observe("open", () -> client.open(name)));
    }

    @Override
    public DocumentCollection openOrCreate(String name, CollectionOptions options) {
        return observed(callsOn(name).observe("openOrCreate", () -> client.openOrCreate(name, options)));
    }

    @Override
    public boolean remembers(String name) {
        return client.remembers(name);
    }

    @Override
    public Report changeMasterKey(String name, MasterKey newKey, ProgressListener listener) {
        return callsOn(name).observe("changeMasterKey", () -> client.changeMasterKey(name, newKey, listener));
    }

    @Override
    public Report upgrade(String name, ProgressListener listener) {
        return callsOn(name).observe("upgrade", () -> client.upgrade(name, listener));
    }

    @Override
    public Veilsearch withMasterKey(MasterKey masterKey) {
        return of(client.withMasterKey(masterKey), registry);
    }

    @Override
    public Creators creators() {
        return callsOn(ObservedCalls.NONE).proxy(Creators.class, client.creators());
    }

    @Override
    public List<CollectionInfo> list() {
        return callsOn(ObservedCalls.NONE).observe("listCollections", client::list);
    }

    /** Health checks would crowd out the application's own traces. */
    @Override
    public void ping() {
        client.ping();
    }

    @Override
    public void close() {
        client.close();
    }

    private DocumentCollection observed(DocumentCollection collection) {
        return new ObservedCalls(
                        registry, collection.name(), collection.scheme().toString())
                .proxy(DocumentCollection.class, collection);
    }

    private ObservedCalls callsOn(String collection) {
        return new ObservedCalls(registry, String.valueOf(collection), ObservedCalls.NONE);
    }
}
