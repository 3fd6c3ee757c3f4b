package org.veilsearch.sdk.internal.address;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.codec.Decoder;

/** What can be a service's address. */
public final class Addresses {
    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)localhost|127\\.\\d+\\.\\d+\\.\\d+|\\[(::1|(0:){7}1)]");

    private Addresses() {}

    /** The address without a last slash, if it can be a service's. */
    public static URI require(URI address) {
        boolean web = "http".equalsIgnoreCase(address.getScheme()) || "https".equalsIgnoreCase(address.getScheme());
        if (!web
                || address.getHost() == null
                || address.getPort() > 0xffff
                || address.getUserInfo() != null
                || address.getQuery() != null
                || address.getFragment() != null) {
            throw new VeilsearchException(
                    "The service's address is not a plain URL; give one such as http://127.0.0.1:8470");
        }
        return URI.create(address.toString().replaceAll("/+$", ""));
    }

    public static URI read(Decoder in) {
        try {
            return require(new URI(in.string()));
        } catch (URISyntaxException e) {
            throw new DamagedDataException("The service's address is not a URL; ask the owner for a new file");
        }
    }

    /** Judges a host by its spelling alone, since a name's address can change between a check and a connection. */
    public static boolean isLoopback(@Nullable String host) {
        return host != null && LOOPBACK.matcher(host).matches();
    }

    public static boolean isExposed(URI address) {
        return "http".equalsIgnoreCase(address.getScheme()) && !isLoopback(address.getHost());
    }
}
