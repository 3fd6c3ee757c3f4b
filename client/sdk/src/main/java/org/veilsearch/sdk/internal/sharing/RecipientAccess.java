package org.veilsearch.sdk.internal.sharing;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.access.Kind;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.crypto.IdentityKey;
import org.veilsearch.sdk.internal.crypto.XWing;
import org.veilsearch.sdk.internal.http.AccessApi;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.CapsuleWrap;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Profile;
import org.veilsearch.sdk.internal.state.InboxLedger;
import org.veilsearch.sdk.internal.state.LocalState;

/** A recipient's hold on one collection. It fetches its keys again whenever it meets an epoch that it lacks. */
public record RecipientAccess(
        Kind kind,
        CollectionApi api,
        SignedGrant grant,
        SecretBytes schemeKey,
        XWing identity,
        LocalState.OfCollection local,
        SecretBytes cacheKey,
        Map<Integer, GrantEpoch> epochs,
        Optional<KeywordKeyring> keywordKeys)
        implements Access {
    public RecipientAccess(
            Kind kind, CollectionApi api, SignedGrant grant, SecretBytes master, LocalState.OfCollection local) {
        this(
                kind,
                api,
                grant,
                grant.open(master).schemeKey(),
                IdentityKey.secret(master),
                local,
                Primitives.deriveKey(master, "cached summaries"));
    }

    private RecipientAccess(
            Kind kind,
            CollectionApi api,
            SignedGrant grant,
            SecretBytes schemeKey,
            XWing identity,
            LocalState.OfCollection local,
            SecretBytes cacheKey) {
        this(
                kind,
                api,
                grant,
                schemeKey,
                identity,
                local,
                cacheKey,
                new ConcurrentHashMap<>(),
                kind.hasKeywordKeys(schemeKey)
                        ? Optional.of(new KeywordKeyring(api, grant, identity, local))
                        : Optional.empty());
        keywordKeys.ifPresentOrElse(KeywordKeyring::refresh, this::fetchKeys);
    }

    @Override
    public Profile profile() {
        return grant.profile();
    }

    @Override
    public DocumentWrap.Opener opener() {
        return openerProving(Set.of());
    }

    @Override
    public DocumentWrap.Opener openerProving(Set<String> terms) {
        return keywordKeys
                .map(keys -> keys.opener(terms))
                .orElseGet(() -> CapsuleWrap.opener(number -> keys(number).capsuleKey()));
    }

    @Override
    public void dropOldKeys() {
        keywordKeys.ifPresent(KeywordKeyring::refresh);
    }

    @Override
    public SecretBytes searchKey(Epoch.Id epoch) {
        return keys(epoch.number()).searchKey();
    }

    @Override
    public InboxLedger ledger() {
        return InboxLedger.ofRecipient(local, api, profile().name(), grant.id());
    }

    @Override
    public boolean isOwner() {
        return false;
    }

    @Override
    public OwnerAccess owner() {
        throw new VeilsearchException(
                "'" + profile().name() + "' is shared with you for reading; ask its owner to change or share it");
    }

    private GrantEpoch keys(int number) {
        if (!epochs.containsKey(number)) {
            synchronized (epochs) {
                if (!epochs.containsKey(number)) {
                    fetchKeys();
                }
            }
        }
        GrantEpoch keys = epochs.get(number);
        if (keys == null) {
            throw grant.lacksKeysOf(number);
        }
        return keys;
    }

    private void fetchKeys() {
        for (byte[] signed : new AccessApi(api).recipientKeys()) {
            GrantEpoch keys = GrantEpoch.open(signed, grant, identity, kind);
            epochs.put(keys.epoch().number(), keys);
        }
    }
}
