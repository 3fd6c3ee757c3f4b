package org.veilsearch.sdk.internal.http;

import java.util.List;
import java.util.Map;
import org.veilsearch.protocol.internal.LedgerMessages;
import org.veilsearch.protocol.internal.Messages;

/** The service's routes by which a client tells an inbox's removed documents from lost ones. */
public record LedgerApi(CollectionApi routes) {
    public LedgerMessages.Counts counts() {
        return routes.json("GET", "/ledger", null, LedgerMessages.Counts.class);
    }

    public void putReceipts(Map<String, byte[]> proofs) {
        routes.bytes("PUT", "/ledger/receipts", Body.json(new LedgerMessages.Receipts(proofs)));
    }

    /** Receipts whose ids stand for the numbers that removed documents' senders gave them. */
    public void putNumberReceipts(Map<String, byte[]> proofs) {
        routes.bytes("PUT", "/ledger/numbers", Body.json(new LedgerMessages.Receipts(proofs)));
    }

    public Map<String, byte[]> receipts(List<String> documents) {
        Body wanted = Body.json(new Messages.DocumentIds(documents));
        return routes.json("POST", "/ledger/receipts/read", wanted, LedgerMessages.Receipts.class)
                .proofs();
    }
}
