package org.veilsearch.service.internal.blob;

import java.io.UncheckedIOException;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.failure.ServiceException;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;

/** Tells a store that is away from one that refuses, and remembers a refusal until the permissions have been tried again. */
final class S3Failures {
    /** These come with a status in the 400s, and yet pass by themselves. */
    private static final Set<String> PASSING_CODES =
            Set.of("RequestTimeout", "OperationAborted", "ConditionalRequestConflict", "BadDigest", "IncompleteBody");

    private final AtomicBoolean inDoubt = new AtomicBoolean(true);

    <T> T call(Supplier<T> request) {
        try {
            return request.get();
        } catch (SdkException | UncheckedIOException e) {
            throw explain(e);
        }
    }

    ServiceException explain(Exception failure) {
        if (!(failure instanceof AwsServiceException answer) || passes(answer)) {
            return unavailable(failure);
        }
        inDoubt.set(true);
        return new ServiceException(
                ErrorCode.STORAGE_FAILED,
                "The service's store refuses it (" + symptom(failure)
                        + "); its operator must check the bucket's name, region, credentials and permissions",
                failure);
    }

    /** Runs the probe if it has not succeeded since the start or the last refusal. */
    void probeIfInDoubt(Runnable probe) {
        if (inDoubt.get()) {
            probe.run();
            inDoubt.set(false);
        }
    }

    /** Says what S3 did, without the SDK's message, which may quote the request. */
    static String symptom(@Nullable Throwable failure) {
        if (!(failure instanceof AwsServiceException answer)) {
            return String.valueOf(failure).contains("Unable to load credentials")
                    ? "the AWS SDK finds no credentials"
                    : "S3 does not answer";
        }
        String region = answer.awsErrorDetails()
                .sdkHttpResponse()
                .firstMatchingHeader("x-amz-bucket-region")
                .filter(name -> name.matches("[\\w-]{1,40}"))
                .map(name -> ", and the bucket is in " + name)
                .orElse("");
        return ("S3 answered " + answer.statusCode() + " " + code(answer)).strip() + region;
    }

    static ServiceException unavailable(Exception cause) {
        return new ServiceException(
                ErrorCode.UNAVAILABLE, "The service cannot reach its store (" + symptom(cause) + "); try again", cause);
    }

    private static boolean passes(AwsServiceException answer) {
        return answer.statusCode() >= 500
                || answer.statusCode() == 408
                || answer.isThrottlingException()
                || PASSING_CODES.contains(code(answer));
    }

    private static String code(AwsServiceException answer) {
        String code = answer.awsErrorDetails().errorCode();
        return code != null && code.matches("[\\w.]{1,64}") ? code : "";
    }
}
