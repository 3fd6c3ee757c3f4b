package org.veilsearch.sdk.internal.sharing;

import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.protocol.internal.SharedKey;
import org.veilsearch.sdk.internal.crypto.XWing;
import org.veilsearch.sdk.internal.http.AccessApi;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.state.LocalState;
import org.veilsearch.sdk.internal.state.Mark;

/**
 * The {@link KeywordKeys} of a grant's live epochs. Once the service has no wraps of an epoch left, the recipient drops its
 * keys for good: with them, someone who was revoked and the service could forge documents of that epoch. Thread-safe.
 */
final class KeywordKeyring {
    private final CollectionApi api;
    private final SignedGrant grant;
    private final XWing identity;
    private final LocalState.OfCollection local;

    private Map<ByteBuffer, KeywordKeys> bySigned = Map.of();

    KeywordKeyring(CollectionApi api, SignedGrant grant, XWing identity, LocalState.OfCollection local) {
        this.api = api;
        this.grant = grant;
        this.identity = identity;
        this.local = local;
    }

    DocumentWrap.Opener opener(Set<String> wanted) {
        return (wrapped, context, sealedRecord) -> {
            if (wrapped.length == 0) {
                throw new DamagedDataException(
                        "The service has no intact wrap for the document; ask the owner to rotate");
            }
            SharedKey shared = SharedKey.decode(wrapped);
            KeywordKeys keys = of(shared.epoch());
            return keys.wraps().open(shared, context, sealedRecord, keys.byTerm(), wanted);
        };
    }

    /** Takes the keys that the service has now, and fails if it goes back to an epoch that was dropped. */
    synchronized void refresh() {
        String subject = "epoch-of-grant-" + grant.id();
        Mark known = local.read(subject);
        Map<ByteBuffer, KeywordKeys> served = new HashMap<>();
        for (byte[] signed : new AccessApi(api).recipientKeys()) {
            served.put(
                    ByteBuffer.wrap(signed),
                    Objects.requireNonNullElseGet(
                            bySigned.get(ByteBuffer.wrap(signed)), () -> KeywordKeys.open(signed, grant, identity)));
        }
        served.values().stream()
                .map(keys -> keys.wraps().epoch())
                .min(Comparator.comparingInt(Epoch.Id::number))
                .map(oldest -> new Mark(oldest.number(), oldest.salt()))
                .ifPresent(seen -> local.advance(
                        subject,
                        known,
                        seen,
                        seen.follows(known, List.of()),
                        grant.profile().name()));
        bySigned = served;
    }

    private synchronized KeywordKeys of(int epoch) {
        return find(epoch)
                .or(() -> {
                    refresh();
                    return find(epoch);
                })
                .orElseThrow(() -> grant.lacksKeysOf(epoch));
    }

    private Optional<KeywordKeys> find(int epoch) {
        return bySigned.values().stream()
                .filter(keys -> keys.wraps().epoch().number() == epoch)
                .findFirst();
    }
}
