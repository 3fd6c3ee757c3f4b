package org.veilsearch.protocol.internal;

import static java.util.Objects.requireNonNullElse;
import static org.veilsearch.protocol.internal.InvalidMessageException.require;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The JSON messages. Byte arrays travel in Base64. */
public final class Messages {
    /** A request header with the id that the client expects, so that it never writes to a successor of the same name. */
    public static final String COLLECTION_ID_HEADER = "Veilsearch-Collection-Id";

    private Messages() {}

    /** The version rises when a service learns something without which clients cannot work. Release 1 tells none. */
    public record Protocol(int version) {
        public static final Protocol LATEST = new Protocol(2);
    }

    /**
     * Creates a collection.
     *
     * @param keywords the most keywords of a document of an inbox; otherwise 0
     * @param sealedKeys the collection's keys, sealed under its owner's keyring
     * @param epoch the signed public part of the current keys
     * @param serviceKey the public key with which the service evaluates ranked queries, or {@link PeksSearch#manyWordMark}; otherwise empty
     * @param capsuleKey the public key of a shareable collection's capsules or keyword wraps; otherwise empty
     */
    public record NewCollection(
            String id,
            String scheme,
            int keywords,
            byte[] sealedKeys,
            byte[] epoch,
            byte[] serviceKey,
            byte[] capsuleKey) {
        public NewCollection {
            Ids.require(id);
            require(
                    scheme != null && sealedKeys != null && epoch != null && serviceKey != null && capsuleKey != null,
                    "A collection needs scheme, sealedKeys, epoch, serviceKey and capsuleKey");
        }
    }

    /**
     * A collection. A sender is not given the sealed keys, and a grant's recipient neither those nor the epoch.
     *
     * @param rotating whether a rotation has been left unfinished
     */
    public record CollectionDetails(
            String name,
            String id,
            String scheme,
            byte[] sealedKeys,
            byte[] epoch,
            boolean rotating,
            Endings endings) {}

    public record CollectionSummary(String name, String scheme, long documents) {}

    /** The newest manifest. It is empty at version 0, and when the client said that it has this version. */
    public record ManifestState(long version, byte[] manifest, String commit) {}

    /**
     * Replaces the manifest if its version is still the expected one. Repeating a commit's id repeats only its answer.
     *
     * @param lease the lease under which the added objects were uploaded
     * @param epoch under whose key the manifest is sealed; it must be the current one
     */
    public record Commit(
            String id,
            String lease,
            long expectedVersion,
            int epoch,
            byte[] manifest,
            ObjectIds added,
            ObjectIds released,
            Succession succession) {
        public Commit {
            succession = requireNonNullElse(succession, Succession.NONE);
            Ids.require(id);
            Ids.require(lease);
            require(
                    manifest != null && added != null && released != null,
                    "A commit needs manifest, added and released");
        }
    }

    /**
     * What a commit puts in the place of what.
     *
     * @param revisions for each updated document, the added one that now holds its record
     * @param kept those of the released documents that stay as earlier versions
     */
    public record Succession(Map<String, String> revisions, List<String> kept) {
        public static final Succession NONE = new Succession(Map.of(), List.of());

        public Succession {
            require(revisions != null && kept != null, "A succession lists revisions and kept");
            revisions.keySet().forEach(Ids::require);
            revisions.values().forEach(Ids::require);
            revisions = new TreeMap<>(revisions);
            kept = kept.stream().map(Ids::require).distinct().sorted().toList();
        }
    }

    /** Ids, which are sent sorted so that their order says nothing. */
    public record ObjectIds(List<String> segmentObjects, List<String> documents) {
        public ObjectIds {
            require(segmentObjects != null && documents != null, "A commit lists segmentObjects and documents");
            segmentObjects = segmentObjects.stream()
                    .map(Ids::require)
                    .distinct()
                    .sorted()
                    .toList();
            documents = documents.stream().map(Ids::require).distinct().sorted().toList();
        }
    }

    /** What the service received, for the client to compare with what it sent. The checksum is a CRC-32C. */
    public record Receipt(long size, long checksum) {}

    /** The part of a {@link ListedDocument} that an inbox needs. */
    public record LogEntry(long sequence, String id) {}

    /**
     * A document in a list of live ones, or of earlier versions.
     *
     * @param revision the id of the row that has its current record, or empty if it was never updated
     * @param bytes what it counts against the storage
     * @param replacedAt when an earlier version became one, in milliseconds since 1970; otherwise 0
     */
    public record ListedDocument(long sequence, String id, String revision, long bytes, long replacedAt) {}

    public record DocumentIds(List<String> documents) {
        public DocumentIds {
            require(documents != null, "The request needs documents");
            documents.forEach(Ids::require);
        }
    }

    /** Asks for a token. Without an expiry time, in milliseconds since 1970, the token lasts until it is withdrawn. */
    public record NewToken(
            Role role, String label, @Nullable Long expiresAt) {
        public NewToken {
            require(role != null && role != Role.ADMIN, "A token's role is OWNER, READER or SENDER");
            require(
                    label != null
                            && label.length() <= Limits.LABEL_LENGTH
                            && label.chars().noneMatch(Character::isISOControl),
                    "A label has up to " + Limits.LABEL_LENGTH + " characters, on one line");
        }
    }

    /** A new token. The service keeps only its hash, so it cannot show it again. */
    public record IssuedToken(String id, String token) {
        @Override
        public String toString() {
            return "IssuedToken[" + id + "]";
        }
    }

    /** A token without its secret. The times are in milliseconds since 1970. A token that does not expire has 0. */
    public record TokenSummary(String id, Role role, String label, long createdAt, long expiresAt) {}
}
