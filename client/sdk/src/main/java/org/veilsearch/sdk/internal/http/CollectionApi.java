package org.veilsearch.sdk.internal.http;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentReply;
import org.veilsearch.protocol.internal.DocumentRequest;
import org.veilsearch.protocol.internal.Endings;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.sdk.internal.http.Connection.Request;

/** The service's routes for one collection. It is not final, so that tests can keep a collection in memory. */
public class CollectionApi {

    /** A refusal of a larger upload would come only after all of it, or as a broken connection. */
    private static final long ASKS_FOR_ROOM_BYTES = 100 << 20;

    private static final int REMOVALS_PER_REQUEST = 1_000_000;
    private static final Body EMPTY = Body.binary(new byte[0]);

    private final Connection connection;
    private final String name;
    private final @Nullable CollectionId id;

    /** Given an id, the service refuses any other collection that has the name. */
    public CollectionApi(Connection connection, String name, @Nullable CollectionId id) {
        this.connection = connection;
        this.name = name;
        this.id = id;
    }

    public static List<Messages.CollectionSummary> list(Connection connection, int limit) {
        Request request = new Request("GET", "/v1/collections?limit=" + limit, null, null);
        return List.of(connection.json(request, Messages.CollectionSummary[].class));
    }

    /** Has the JSON library and the HTTP client loaded. */
    public static void preload() {
        byte[] none = {};
        Json.read(
                Json.write(new Messages.CollectionDetails("", "", "", none, none, false, Endings.HIDDEN)),
                Messages.CollectionDetails.class);
        Json.read(Json.write(new Messages.ManifestState(0, none, "")), Messages.ManifestState.class);
        Connection.preload();
    }

    public static boolean isRefusal(VeilsearchException failure, ErrorCode code) {
        return failure instanceof ServiceException refusal && refusal.code().equals(code.wireName());
    }

    /** The result, unless the service refuses the attempt with this code. */
    public static <T> Optional<T> unless(ErrorCode refusal, Supplier<T> attempt) {
        try {
            return Optional.of(attempt.get());
        } catch (ServiceException e) {
            if (isRefusal(e, refusal)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    public URI address() {
        return connection.address();
    }

    public void create(Messages.NewCollection collection) {
        bytes("PUT", "", Body.json(collection));
    }

    public Messages.CollectionDetails details() {
        return json("GET", "", null, Messages.CollectionDetails.class);
    }

    public void drop() {
        bytes("DELETE", "", null);
    }

    public void repack() {
        bytes("POST", "/repack", EMPTY);
    }

    public void check() {
        bytes("POST", "/check", EMPTY);
    }

    public void addDocuments(int count, int epoch, @Nullable LeaseId lease, Body batch) {
        if (batch.length() > ASKS_FOR_ROOM_BYTES) {
            bytes("GET", "/documents/room?bytes=" + batch.length(), null);
        }
        String path = "/documents?batch=" + Ids.random() + "&count=" + count + "&epoch=" + epoch;
        upload("POST", lease == null ? path : path + "&lease=" + lease, batch);
    }

    /** The live documents after a sequence number. */
    public List<Messages.LogEntry> log(long start) {
        return list("/documents", start).stream()
                .map(each -> new Messages.LogEntry(each.sequence(), each.id()))
                .toList();
    }

    public List<Messages.ListedDocument> liveDocuments() {
        return list("/documents", 0);
    }

    public List<Messages.ListedDocument> earlierVersions() {
        return list("/versions", 0);
    }

    private List<Messages.ListedDocument> list(String path, long start) {
        List<Messages.ListedDocument> entries = new ArrayList<>();
        for (long after = start; ; ) {
            Messages.ListedDocument[] page =
                    json("GET", path + "?after=" + after, null, Messages.ListedDocument[].class);
            if (page.length == 0) {
                return entries;
            }
            for (Messages.ListedDocument entry : page) {
                if (entry.sequence() <= after
                        || !Ids.isId(entry.id())
                        || !(entry.revision().isEmpty() || Ids.isId(entry.revision()))) {
                    throw connection.notAService("its list of documents is out of order");
                }
                after = entry.sequence();
                entries.add(entry);
            }
        }
    }

    /** Reads the replies to the first of the ids: at least one, and no more once they pass the budget. */
    public List<DocumentReply> readDocuments(List<DocumentId> ids, boolean withText, long budgetBytes) {
        Body body = Body.binary(
                new DocumentRequest(ids.stream().map(DocumentId::hex).toList(), withText).encode());
        return connection.call(request("POST", "/documents/read", body), in -> {
            List<DocumentReply> replies = new ArrayList<>();
            for (long held = 0; replies.size() < ids.size() && held < budgetBytes; ) {
                byte[] frame = Frames.read(in);
                held += frame.length;
                replies.add(DocumentReply.decode(frame));
            }
            if (replies.size() == ids.size() && in.read() >= 0) {
                throw connection.notAService("it sends more documents than were asked for");
            }
            return replies;
        });
    }

    public InputStream openOriginal(DocumentId documentId) {
        return connection.stream(request("GET", "/documents/" + documentId + "/original", null));
    }

    public void removeDocuments(Collection<DocumentId> ids) {
        postIds("/documents/remove", ids);
    }

    /** For an inbox. A full-text collection's commit does this. */
    public void keepAsVersions(Collection<DocumentId> ids) {
        postIds("/versions", ids);
    }

    public void removeVersions(Collection<DocumentId> ids) {
        postIds("/versions/remove", ids);
    }

    private void postIds(String path, Collection<DocumentId> ids) {
        List<String> all = ids.stream().map(DocumentId::hex).toList();
        for (List<String> some : Batches.of(all, REMOVALS_PER_REQUEST)) {
            bytes("POST", path, Body.json(new Messages.DocumentIds(some)));
        }
    }

    public void putSegmentObject(ObjectId objectId, LeaseId lease, Body object) {
        upload("PUT", "/segments/" + objectId + "?lease=" + lease, object);
    }

    public byte[] segmentObject(ObjectId objectId) {
        return bytes("GET", "/segments/" + objectId, null);
    }

    /** Streams an object of any size, from a byte on. */
    public InputStream openSegmentObject(ObjectId objectId, long from) {
        return connection.stream(request("GET", "/segments/" + objectId, null), from);
    }

    /** A SHA-256 that has read the object. */
    public MessageDigest hashSegmentObject(ObjectId objectId) {
        return connection.call(request("GET", "/segments/" + objectId, null), in -> {
            MessageDigest digest = Primitives.sha256();
            in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            return digest;
        });
    }

    public Messages.ManifestState manifest(String knownCommit) {
        return json("GET", "/manifest?known=" + knownCommit, null, Messages.ManifestState.class);
    }

    public void commit(Messages.Commit commit) {
        bytes("PUT", "/manifest", Body.json(commit));
    }

    public byte[] search(String route, byte[] message) {
        return searchAt("/search/" + route, message);
    }

    public byte[] scan(int range, int ranges, byte[] trapdoors) {
        return searchAt(
                "/search/" + Scheme.PEKS + (ranges == 1 ? "" : "?range=" + range + "&ranges=" + ranges), trapdoors);
    }

    private byte[] searchAt(String path, byte[] message) {
        try {
            if (message.length <= Limits.MESSAGE_BYTES) {
                return bytes("POST", path, Body.binary(message));
            }
        } catch (ServiceException e) {
            if (isRefusal(e, ErrorCode.QUERY_TOO_BROAD)) {
                throw new UnsupportedQueryException(requireNonNull(e.getMessage()));
            } else if (!isRefusal(e, ErrorCode.TOO_LARGE)) {
                throw e;
            }
        }
        throw new UnsupportedQueryException("The search has too many candidates; add a rarer word");
    }

    /** Fails unless the service received exactly what was sent. */
    private void upload(String method, String path, Body body) {
        CRC32C sent = new CRC32C();
        Body counted = Body.binary(body.length(), out -> {
            sent.reset();
            body.content().writeTo(new CheckedOutputStream(out, sent));
        });
        Messages.Receipt receipt = json(method, path, counted, Messages.Receipt.class);
        if (!receipt.equals(new Messages.Receipt(body.length(), sent.getValue()))) {
            throw new DamagedDataException(
                    "The service received other bytes than were sent; check the network, and try again");
        }
    }

    byte[] bytes(String method, String path, @Nullable Body body) {
        return connection.bytes(request(method, path, body));
    }

    <T> T json(String method, String path, @Nullable Body body, Class<T> type) {
        return connection.json(request(method, path, body), type);
    }

    private Request request(String method, String path, @Nullable Body body) {
        return new Request(method, "/v1/collections/" + name + path, id == null ? null : id.hex(), body);
    }
}
