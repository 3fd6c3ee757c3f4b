package org.veilsearch.service.internal.blob;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.FileSystemUtils;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.Settings;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Blobs in an S3 bucket. Only what is mapped is cached; documents are read from the bucket by range. */
public final class S3BlobStore implements BlobStore, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(S3BlobStore.class);
    private static final int RANGE_NOT_SATISFIABLE = 416;
    private static final int ATTEMPTS = 3;

    private final S3Client client;
    private final String bucket;
    private final String prefix;
    /** Holds the copies and the parts of uploads. It starts empty, since its files are never synced. */
    private final Path cacheFolder;

    private final Duration timeout;
    private final long partBytes;
    private final S3Failures failures = new S3Failures();
    private final Map<String, Path> copies = new ConcurrentHashMap<>();

    /** Windows neither deletes nor replaces a file that is still mapped, so each copy has a new name and may go late. */
    private final Set<Path> dropped = ConcurrentHashMap.newKeySet();

    public S3BlobStore(Settings.Bucket settings, long largestDocument, Path cacheFolder) throws IOException {
        this.partBytes = S3Upload.partBytesFor(largestDocument);
        this.bucket = requireNonNull(settings.bucket());
        this.prefix = settings.prefix();
        this.timeout = settings.timeout();
        FileSystemUtils.deleteRecursively(cacheFolder);
        this.cacheFolder = DurableFiles.createPrivateFolder(cacheFolder);
        this.client = S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder()
                        .connectionTimeout(settings.timeout())
                        .socketTimeout(settings.timeout()))
                .region(Region.of(settings.region()))
                .endpointOverride(settings.endpoint())
                .forcePathStyle(settings.endpoint() != null)
                .credentialsProvider(
                        settings.defaultCredentials()
                                ? DefaultCredentialsProvider.builder().build()
                                : StaticCredentialsProvider.create(
                                        AwsBasicCredentials.create(settings.accessKey(), settings.secretKey())))
                // Not every store has the newer checksums. Uploads carry an MD5, and we check what we read ourselves.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .overrideConfiguration(options -> options.retryStrategy(retries -> retries.maxAttempts(ATTEMPTS)))
                .build();
    }

    @Override
    public Upload create(String id) throws IOException {
        return new S3Upload(
                client,
                failures,
                bucket,
                key(id),
                Files.createTempFile(cacheFolder, "upload-", ".part"),
                partBytes,
                timeout);
    }

    @Override
    public InputStream open(String id, long position, long length) throws IOException {
        if (length == 0) {
            return InputStream.nullInputStream();
        }
        ResponseInputStream<GetObjectResponse> in = get(id, "bytes=" + position + "-" + (position + length - 1));
        if (in.response().contentLength() != length) {
            in.abort();
            throw new EOFException();
        }
        return in;
    }

    @Override
    public Path localFile(String id, long size) throws IOException {
        dropCopy(id);
        Path copy = cacheFolder.resolve(Ids.require(id) + "-" + Ids.random());
        copies.put(id, copy);
        try (InputStream in = open(id, 0, size)) {
            fetch(in, copy, size);
        }
        return copy;
    }

    @Override
    public void dropCopy(String id) {
        Optional.ofNullable(copies.remove(id)).ifPresent(dropped::add);
        dropped.removeIf(copy -> copy.toFile().delete() || Files.notExists(copy));
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public void delete(String id) {
        dropCopy(id);
        failures.call(
                () -> client.deleteObject(request -> request.bucket(bucket).key(key(id))));
    }

    @Override
    public void ping() {
        failures.probeIfInDoubt(this::probe);
        failures.call(() -> client.headBucket(request -> request.bucket(bucket)));
    }

    @Override
    public void close() {
        client.close();
    }

    /** Tries each permission that the service needs, since a bucket that answers may still refuse them. */
    private void probe() {
        String key = prefix + "probe-" + Ids.random();
        failures.call(
                () -> client.putObject(request -> request.bucket(bucket).key(key), RequestBody.fromBytes(new byte[1])));
        try {
            failures.call(() ->
                    client.getObjectAsBytes(request -> request.bucket(bucket).key(key)));
        } finally {
            failures.call(
                    () -> client.deleteObject(request -> request.bucket(bucket).key(key)));
        }
    }

    private ResponseInputStream<GetObjectResponse> get(String id, String range) throws IOException {
        try {
            return client.getObject(
                    request -> request.bucket(bucket).key(key(id)).range(range));
        } catch (NoSuchKeyException e) {
            throw new NoSuchFileException(id);
        } catch (SdkException | UncheckedIOException e) {
            if (e instanceof S3Exception refusal && refusal.statusCode() == RANGE_NOT_SATISFIABLE) {
                throw new EOFException();
            }
            throw failures.explain(e);
        }
    }

    /** A body that breaks off is the network's fault, and must not look like a short object. */
    private static void fetch(InputStream body, Path copy, long size) {
        try {
            if (Files.copy(body, copy) < size) {
                throw new EOFException("the answer broke off");
            }
        } catch (IOException | SdkException e) {
            LOG.error("A blob cannot be copied from S3 to the cache: {}", e.toString());
            throw new ServiceException(
                    ErrorCode.UNAVAILABLE, "The service cannot copy from its store to its cache; try again");
        }
    }

    private String key(String id) {
        return prefix + Ids.require(id);
    }
}
