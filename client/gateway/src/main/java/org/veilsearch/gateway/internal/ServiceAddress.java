package org.veilsearch.gateway.internal;

import java.net.URI;
import java.net.URISyntaxException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.internal.address.Addresses;
import org.veilsearch.web.internal.Refusal;

/** The address of the service that a request asks to have in an invitation or a grant. */
final class ServiceAddress {
    static final String DESCRIPTION =
            "The service's address as the other side reaches it, if that differs from the gateway's";

    private ServiceAddress() {}

    static URI read(String address) {
        try {
            return Addresses.require(new URI(address.strip()));
        } catch (URISyntaxException | VeilsearchException e) {
            throw Refusal.invalid("The address is not a plain URL; give one such as https://vault.example.org");
        }
    }
}
