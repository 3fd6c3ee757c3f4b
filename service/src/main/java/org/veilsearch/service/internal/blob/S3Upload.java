package org.veilsearch.service.internal.blob;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.service.internal.failure.ServiceException;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.UploadPartResponse;

/** One object on its way to S3. Each part waits in a file, from which a failed request can be repeated. */
final class S3Upload implements BlobStore.Upload {
    private static final Logger LOG = LoggerFactory.getLogger(S3Upload.class);
    private static final long SMALLEST_PART_BYTES = 16 << 20;

    /** S3 takes 10,000 parts. The largest document gets half, which leaves room for the rest of its batch. */
    private static final int PARTS_OF_LARGEST_DOCUMENT = 5000;

    private static final long SLOWEST_BYTES_A_SECOND = 256 << 10;

    private final S3Client client;
    private final S3Failures failures;
    private final long fullPartBytes;
    private final Duration timeout;
    private final String bucket;
    private final String key;
    private final Path file;
    private final MessageDigest md5 = Primitives.call(() -> MessageDigest.getInstance("MD5"));
    private final List<CompletedPart> parts = new ArrayList<>();
    private OutputStream part;
    private long partBytes;
    private @Nullable String unfinished;

    S3Upload(
            S3Client client,
            S3Failures failures,
            String bucket,
            String key,
            Path file,
            long fullPartBytes,
            Duration timeout)
            throws IOException {
        this.failures = failures;
        this.fullPartBytes = fullPartBytes;
        this.timeout = timeout;
        this.client = client;
        this.bucket = bucket;
        this.key = key;
        this.file = file;
        this.part = startPart(file);
    }

    static long partBytesFor(long largestDocument) {
        return Math.max(SMALLEST_PART_BYTES, largestDocument / PARTS_OF_LARGEST_DOCUMENT);
    }

    /** All parts but the last have exactly one size, because Cloudflare R2 refuses any others. */
    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            if (partBytes == fullPartBytes) {
                sendPart();
                part = startPart(file);
                partBytes = 0;
            }
            int count = (int) Math.min(length - done, fullPartBytes - partBytes);
            part.write(bytes, offset + done, count);
            md5.update(bytes, offset + done, count);
            partBytes += count;
            done += count;
        }
    }

    @Override
    public void finish() throws IOException {
        if (parts.isEmpty()) {
            String digest = endPart();
            failures.call(() -> client.putObject(
                    request ->
                            request.bucket(bucket).key(key).contentMD5(digest).overrideConfiguration(this::limitTime),
                    RequestBody.fromFile(file)));
            return;
        }
        sendPart();
        failures.call(() -> client.completeMultipartUpload(request ->
                request.bucket(bucket).key(key).uploadId(unfinished).multipartUpload(upload -> upload.parts(parts))));
        unfinished = null;
    }

    @Override
    public void close() throws IOException {
        try {
            part.close();
            if (unfinished != null) {
                failures.call(() -> client.abortMultipartUpload(
                        request -> request.bucket(bucket).key(key).uploadId(unfinished)));
            }
        } catch (IOException | ServiceException e) {
            LOG.warn("An unfinished upload is left to the bucket's lifecycle rule: {}", e.getMessage());
        } finally {
            Files.deleteIfExists(file);
        }
    }

    private void sendPart() throws IOException {
        String digest = endPart();
        if (unfinished == null) {
            unfinished = failures.call(() -> client.createMultipartUpload(
                            request -> request.bucket(bucket).key(key)))
                    .uploadId();
        }
        int number = parts.size() + 1;
        UploadPartResponse sent = failures.call(() -> client.uploadPart(
                request -> request.bucket(bucket)
                        .key(key)
                        .uploadId(unfinished)
                        .partNumber(number)
                        .contentMD5(digest)
                        .overrideConfiguration(this::limitTime),
                RequestBody.fromFile(file)));
        parts.add(CompletedPart.builder().partNumber(number).eTag(sent.eTag()).build());
    }

    /** The socket's time-out does not cover a store that stops reading. */
    private void limitTime(AwsRequestOverrideConfiguration.Builder request) {
        request.apiCallAttemptTimeout(timeout.plusSeconds(1 + partBytes / SLOWEST_BYTES_A_SECOND));
    }

    private String endPart() throws IOException {
        part.close();
        return Base64.getEncoder().encodeToString(md5.digest());
    }

    private static OutputStream startPart(Path file) throws IOException {
        return new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
    }
}
