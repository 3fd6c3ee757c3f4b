package org.veilsearch.sdk.internal.http;

import java.util.Collection;
import java.util.List;
import org.veilsearch.protocol.internal.DocumentKeys;
import org.veilsearch.protocol.internal.Endings;
import org.veilsearch.protocol.internal.GrantMessages;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;

/** The service's routes for one collection's tokens, grants and epochs. */
public record AccessApi(CollectionApi routes) {
    public Messages.IssuedToken issueToken(Messages.NewToken token) {
        return routes.json("POST", "/tokens", Body.json(token), Messages.IssuedToken.class);
    }

    public List<Messages.TokenSummary> tokens() {
        return List.of(routes.json("GET", "/tokens", null, Messages.TokenSummary[].class));
    }

    public void revokeToken(String tokenId) {
        routes.bytes("DELETE", "/tokens/" + Ids.require(tokenId), null);
    }

    /** Ends these tokens and grants if they are back, and returns the ids of all that are ended. */
    public List<String> mergeEnded(Collection<String> ids) {
        return routes.json(
                        "POST", "/tokens/ended", Body.json(new Endings.Listed(List.copyOf(ids))), Endings.Listed.class)
                .ids();
    }

    public int resume() {
        return routes.json("POST", "/tokens/resume", Body.binary(new byte[0]), Endings.Resumed.class)
                .count();
    }

    public Messages.IssuedToken putGrant(String id, GrantMessages.NewGrant grant) {
        return routes.json("PUT", "/grants/" + id, Body.json(grant), Messages.IssuedToken.class);
    }

    public List<GrantMessages.GrantSummary> grants() {
        return List.of(routes.json("GET", "/grants", null, GrantMessages.GrantSummary[].class));
    }

    public List<byte[]> recipientKeys() {
        return routes.json("GET", "/grant", null, GrantMessages.RecipientKeys.class)
                .epochs();
    }

    public void startEpoch(GrantMessages.NewEpoch epoch) {
        routes.bytes("PUT", "/epoch", Body.json(epoch));
    }

    public DocumentKeys staleKeys(long after) {
        return DocumentKeys.decode(routes.bytes("GET", "/capsules?after=" + after, null));
    }

    public void replaceCapsules(int epoch, DocumentKeys keys) {
        routes.bytes("PUT", "/capsules?epoch=" + epoch, Body.binary(keys.encode()));
    }
}
