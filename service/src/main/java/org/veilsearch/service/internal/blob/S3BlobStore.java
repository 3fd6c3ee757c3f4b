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
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.service.internal.settings.Settings;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Blobs in an S3 bucket. Only what is mapped is cached; documents are read from the bucket by range. */
public final class S3BlobStore implements BlobStore, AutoCloseable {
    private static final int RANGE_NOT_SATISFIABLE = 416;
    private static final int ATTEMPTS = 3;

    private final S3Client client;
    private final String bucket;
    private final String prefix;
    private final BlobCache cache;
    private final Duration timeout;

    public S3BlobStore(Settings.Bucket settings, Path cacheFolder) throws IOException {
        this.bucket = requireNonNull(settings.bucket());
        this.prefix = settings.prefix();
        this.timeout = settings.timeout();
        this.cache = new BlobCache(cacheFolder, settings.cacheSize().toBytes());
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
        return new S3Upload(client, bucket, key(id), Files.createTempFile(cache.folder(), "upload-", ".part"), timeout);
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
        return body(in);
    }

    @Override
    public <T> T withFile(String id, FileUser<T> user) throws IOException {
        return cache.withFile(
                Ids.require(id),
                sink -> {
                    ResponseInputStream<GetObjectResponse> in = get(id, null);
                    try (InputStream body = body(in)) {
                        sink.accept(in.response().contentLength(), body);
                    } catch (Unavailable e) {
                        throw e;
                    } catch (IOException e) {
                        throw new Unavailable("its cache cannot be written: " + DurableFiles.reason(e), e);
                    }
                },
                user);
    }

    @Override
    public boolean forget(String id) {
        return cache.forget(id);
    }

    @Override
    public Set<String> copies() {
        return cache.ids();
    }

    @Override
    public void onEviction(Consumer<String> listener) {
        cache.onEviction(listener);
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public void delete(String id) throws IOException {
        cache.forget(id);
        call(() -> client.deleteObject(request -> request.bucket(bucket).key(key(id))));
    }

    @Override
    public void ping() throws IOException {
        call(() -> client.headBucket(request -> request.bucket(bucket)));
    }

    @Override
    public void close() {
        client.close();
    }

    static <T> T call(Supplier<T> request) throws Unavailable {
        try {
            return request.get();
        } catch (S3Exception e) {
            throw new Unavailable("S3 answered " + e.statusCode(), e);
        } catch (SdkException | UncheckedIOException e) {
            throw new Unavailable("S3 does not answer", e);
        }
    }

    private ResponseInputStream<GetObjectResponse> get(String id, @Nullable String range) throws IOException {
        try {
            return call(() -> client.getObject(
                    request -> request.bucket(bucket).key(key(id)).range(range)));
        } catch (Unavailable e) {
            if (e.getCause() instanceof NoSuchKeyException) {
                throw new NoSuchFileException(id);
            }
            throw e.getCause() instanceof S3Exception refusal && refusal.statusCode() == RANGE_NOT_SATISFIABLE
                    ? new EOFException()
                    : e;
        }
    }

    /** A body that breaks off is the network's fault, and must not look like a short object. */
    private static InputStream body(ResponseInputStream<GetObjectResponse> response) {
        return new InputStream() {
            private long left = response.response().contentLength();

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
            }

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                try {
                    int count = response.read(target, offset, length);
                    if (count < 0 && left > 0) {
                        throw new EOFException();
                    }
                    left -= Math.max(0, count);
                    return count;
                } catch (IOException | SdkException e) {
                    throw new Unavailable("an answer of S3 broke off", e);
                }
            }

            @Override
            public void close() throws IOException {
                if (left > 0) {
                    response.abort();
                }
                response.close();
            }
        };
    }

    private String key(String id) {
        return prefix + Ids.require(id);
    }
}
