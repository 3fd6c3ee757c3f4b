package org.veilsearch.awskms.internal;

import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.Kms;

/** Reads {@code aws-kms://} with a key's ARN, id or alias. */
public final class AwsConnector implements Kms.Connector {
    private static final Pattern KEY = Pattern.compile(
            "arn:aws[a-z-]*:kms:([a-z0-9-]+):\\d{12}:(?:key|alias)/[\\w/-]+|alias/[\\w/-]+|(?:mrk-)?[0-9a-f-]{32,36}");

    @Override
    public String scheme() {
        return "aws-kms";
    }

    @Override
    public Kms connect(String key, Function<String, @Nullable String> variables) {
        Matcher parts = KEY.matcher(key);
        if (!parts.matches()) {
            throw new VeilsearchException(
                    "A key of AWS KMS is named by its ARN, id or alias; give one such as aws-kms://alias/veilsearch");
        }
        return new ConfiguredKey(key, Optional.ofNullable(parts.group(1)), variables);
    }
}
