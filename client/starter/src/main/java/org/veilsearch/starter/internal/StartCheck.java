package org.veilsearch.starter.internal;

import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.sdk.CollectionInfo;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.Veilsearch;

/** Finds a wrong token or key now, and not at the first request. A service that is down does not stop the application. */
final class StartCheck {
    private static final Logger LOG = LoggerFactory.getLogger(StartCheck.class);
    private static final int COLLECTIONS_TRIED = 20;

    private StartCheck() {}

    /** Where tenants have keys of their own, the application's key need not open any collection. */
    static void run(Veilsearch client, boolean hasTenants) {
        try {
            if (hasTenants) {
                client.ping();
                return;
            }
            List<CollectionInfo> collections = client.list();
            if (!collections.isEmpty()
                    && collections.stream().limit(COLLECTIONS_TRIED).noneMatch(each -> opens(client, each))) {
                throw new WrongSettingException(
                        "The master key does not open the service's collections, such as '"
                                + collections.get(0).name() + "'",
                        "Set veilsearch.keyring to the keyring that created them. If they are someone else's, set veilsearch.check-on-start=false");
            }
        } catch (ServiceException e) {
            if (e.code().equals("unknown-token")) {
                throw new WrongSettingException(
                        "The service does not accept the token", "Set veilsearch.token to one that it issued");
            }
            LOG.warn("The token and the key were not checked: {}", e.getMessage());
        }
    }

    private static boolean opens(Veilsearch client, CollectionInfo collection) {
        try {
            client.open(collection.name());
            return true;
        } catch (WrongKeyException e) {
            return false;
        }
    }
}
