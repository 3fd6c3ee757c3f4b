package org.veilsearch.sdk.internal.http;

import java.net.URI;
import java.util.Optional;
import okhttp3.Response;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.sdk.ServiceException;

/** Names the limit behind a refusal that is not the service's own, in the words of nginx, the most common proxy. */
final class ProxyLimits {
    /** Proxies allow a header 8 kB by default. */
    private static final int LONG_HEADER = 8000;

    private ProxyLimits() {}

    static Optional<ServiceException> explain(Response response, URI address) {
        int header = String.valueOf(response.request().header("Authorization")).length();
        String proxy = "A proxy in front of " + address;
        if (response.code() == 413) {
            return refusal(
                    ErrorCode.TOO_LARGE.wireName(),
                    proxy
                            + " refuses a request of this size (HTTP 413); its operator must lift its limit, in nginx with client_max_body_size 0");
        } else if (response.code() == 504) {
            return refusal(
                    ServiceException.UNREACHABLE,
                    proxy + " stopped waiting for the service (HTTP 504), which may still finish the request;"
                            + " its operator must allow more time, in nginx with proxy_read_timeout");
        } else if ((response.code() == 400 || response.code() == 431) && header > LONG_HEADER) {
            return refusal(
                    ErrorCode.UNKNOWN_TOKEN.wireName(),
                    "The token's " + header + " bytes are too many for " + address
                            + "; have the provider leave out claims, or raise the service's server.max-http-request-header-size"
                            + " and a proxy's limit, in nginx large_client_header_buffers");
        }
        return Optional.empty();
    }

    private static Optional<ServiceException> refusal(String code, String message) {
        return Optional.of(new ServiceException(code, message, null));
    }
}
