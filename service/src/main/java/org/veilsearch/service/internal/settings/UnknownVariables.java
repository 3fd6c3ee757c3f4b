package org.veilsearch.service.internal.settings;

import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.veilsearch.core.VeilsearchException;

/** Refuses a misspelt variable. Spring ignores one, so {@code VEILSEARCH_CATALOG_URI} would leave a replica on SQLite. */
public final class UnknownVariables {
    private static final String PREFIX = "VEILSEARCH_";
    private static final Set<String> SETTINGS =
            spellings(Settings.class, PREFIX).collect(Collectors.toUnmodifiableSet());

    /** The variables of the command line, the gateway, the starter and the build, which may share a shell with the service. */
    private static final Pattern OTHERS = Pattern.compile(PREFIX
            + "(ADMIN_TOKEN|HOME|SERVER|URL|TOKEN(_?FILE)?|(NEW_)?PASSPHRASE|KEYRING|(NEW_)?MASTER_?KEY|ALLOW(_|_?PLAIN_?)HTTP|CACHE_?SIZE"
            + "|STATE_?FOLDER|(CONNECT|READ)_?TIMEOUT|ATTEMPTS|SSL_?BUNDLE|MEMORY|CHECK_?ON_?START|ACCEPT_?ROLLBACK|KERNEL|LIB|OCR"
            + "|KMS|TENANT_?(KMS|FOLDER)"
            + "|(GATEWAY|PARSER|KMS|VAULT|TEST|BENCHMARK)_.+)");

    /** Kubernetes gives each container these for every service, whose name may well start with ours. */
    private static final Pattern KUBERNETES =
            Pattern.compile(".*_(SERVICE_(HOST|PORT(_.+)?)|PORT_\\d+_(TCP|UDP|SCTP)(_PROTO|_PORT|_ADDR)?)");

    private UnknownVariables() {}

    public static void refuse(Map<String, String> environment) {
        new TreeMap<>(environment).forEach((given, value) -> {
            String name = given.toUpperCase(Locale.ROOT);
            boolean known = SETTINGS.contains(name)
                    || OTHERS.matcher(name).matches()
                    || KUBERNETES.matcher(name).matches()
                    || (name.endsWith("_PORT") && value.matches("(tcp|udp|sctp)://.*"));
            if (name.startsWith(PREFIX) && !known) {
                throw new VeilsearchException("There is no setting for the variable " + given
                        + "; check its spelling in the operations manual, or unset it");
            }
        });
    }

    /** Spring reads {@code s3.access-key} from S3_ACCESS_KEY and from S3_ACCESSKEY. */
    private static Stream<String> spellings(Class<?> group, String prefix) {
        return Arrays.stream(group.getRecordComponents()).flatMap(setting -> spellings(setting, prefix));
    }

    private static Stream<String> spellings(RecordComponent setting, String prefix) {
        return Stream.of(setting.getName(), setting.getName().replaceAll("[A-Z]", "_$0"))
                .map(name -> prefix + name.toUpperCase(Locale.ROOT))
                .flatMap(name ->
                        setting.getType().isRecord() ? spellings(setting.getType(), name + "_") : Stream.of(name));
    }
}
