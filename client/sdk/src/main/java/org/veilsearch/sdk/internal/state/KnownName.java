package org.veilsearch.sdk.internal.state;

import java.net.URI;
import java.util.Optional;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.Ids;

/** Which collection a name means at one service, as this client last saw it. Make it before asking the service. */
public final class KnownName {
    /** The collection's id, or nothing. */
    static final Memo<String> MEMO = new Memo<>("name", "", Ids::read, (id, out) -> Ids.write(out, id));

    private final LocalState state;
    private final LocalState.OfCollection local;
    private final String name;
    private final String meant;

    public KnownName(LocalState state, URI service, String name) {
        this.state = state;
        this.local = state.ofText(service.toString().replace("//localhost", "//127.0.0.1") + " " + name);
        this.name = name;
        this.meant = local.recall(MEMO);
    }

    /** Whether the name means a collection that this client has not dropped. */
    public boolean isInUse() {
        return !meant.isEmpty() && !history(meant).isDropped();
    }

    /**
     * Notes the collection that the service has under the name. It fails for one that neither is the known one nor was
     * moved from that, unless the user accepts it.
     */
    public void opened(CollectionId id, Optional<CollectionId> predecessor) {
        if (predecessor.filter(old -> old.hex().equals(meant)).isPresent()) {
            history(meant).noteDropped();
        }
        history(id.hex()).requireNotDropped();
        if (meant.equals(id.hex())) {
            return;
        } else if (isInUse()) {
            local.requireAccepted(
                    "The service's '" + name + "' is another collection than this client knows by that name,"
                            + " and others may be able to read it",
                    "if it was created anew or restored, and you want that one");
        }
        local.change(MEMO, unused -> id.hex());
    }

    /** Fails if the service has lost the collection, unless the user accepts that. */
    public void requireUnused() {
        if (isInUse()) {
            local.requireAccepted(
                    "The service no longer has the '" + name + "' that this client knows",
                    "check the service's data, or restore it. If it was dropped on purpose, create it or else");
        }
    }

    /** Notes a collection that this client has just created. Whatever had the name before must not come back unnoticed. */
    public void created(CollectionId id) {
        if (!meant.isEmpty()) {
            history(meant).noteDropped();
        }
        local.change(MEMO, unused -> id.hex());
    }

    private AccessHistory history(String id) {
        return new AccessHistory(state.of(id), name);
    }
}
