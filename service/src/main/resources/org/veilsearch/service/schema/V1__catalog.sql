-- For SQLite and PostgreSQL alike. Times are milliseconds since 1970. Dump.java lists the tables of a backup.

CREATE TABLE collection (
    id            TEXT PRIMARY KEY,
    name          TEXT NOT NULL UNIQUE,
    scheme        TEXT NOT NULL,
    keywords      BIGINT NOT NULL,
    last_sequence BIGINT NOT NULL DEFAULT 0,
    removals      BIGINT NOT NULL DEFAULT 0,
    sealed_keys   ${bytes} NOT NULL,
    epoch_number  BIGINT NOT NULL DEFAULT 1,
    epoch         ${bytes} NOT NULL,
    capsule_key   ${bytes} NOT NULL,
    service_key   ${bytes} NOT NULL
);

CREATE TABLE manifest (
    collection_id TEXT PRIMARY KEY REFERENCES collection ON DELETE CASCADE,
    version       BIGINT NOT NULL,
    commit_id     TEXT NOT NULL,
    epoch         BIGINT NOT NULL,
    sealed        ${bytes} NOT NULL
);

-- An empty scope is the whole collection.
CREATE TABLE reader_grant (
    id            TEXT PRIMARY KEY,
    collection_id TEXT NOT NULL REFERENCES collection ON DELETE CASCADE,
    created_at    BIGINT NOT NULL,
    scope         ${bytes} NOT NULL,
    for_owner     ${bytes} NOT NULL
);
CREATE INDEX reader_grant_collection ON reader_grant (collection_id);

-- The re-encryption key goes with the last capsule of its epoch.
CREATE TABLE grant_key (
    grant_id          TEXT NOT NULL REFERENCES reader_grant ON DELETE CASCADE,
    epoch             BIGINT NOT NULL,
    re_encryption_key ${bytes},
    for_recipient     ${bytes} NOT NULL,
    PRIMARY KEY (grant_id, epoch)
);

CREATE TABLE token (
    id            TEXT PRIMARY KEY,
    hash          TEXT NOT NULL UNIQUE,
    collection_id TEXT NOT NULL REFERENCES collection ON DELETE CASCADE,
    role          TEXT NOT NULL,
    label         TEXT NOT NULL,
    created_at    BIGINT NOT NULL,
    expires_at    BIGINT,
    grant_id      TEXT REFERENCES reader_grant ON DELETE CASCADE
);

-- A row exists before its blob does and until after it is gone, so the service deletes only blobs that it knows.
CREATE TABLE blob (
    id         TEXT PRIMARY KEY,
    size       BIGINT,
    checksum   BIGINT,
    keep_until BIGINT,
    deleting   BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE lease (
    collection_id TEXT NOT NULL REFERENCES collection ON DELETE CASCADE,
    id            TEXT NOT NULL,
    expires_at    BIGINT NOT NULL,
    PRIMARY KEY (collection_id, id)
);

-- The ids of writes that are done, so that a repeat does nothing.
CREATE TABLE finished_write (
    collection_id TEXT NOT NULL REFERENCES collection ON DELETE CASCADE,
    id            TEXT NOT NULL,
    finished_at   BIGINT NOT NULL,
    PRIMARY KEY (collection_id, id)
);

-- Segment objects and documents are pending while they have a lease, then live, then released. Each counts
-- against the storage of the token that sent it, its holder.
CREATE TABLE segment_object (
    collection_id TEXT NOT NULL REFERENCES collection ON DELETE CASCADE,
    id            TEXT NOT NULL,
    blob_id       TEXT NOT NULL REFERENCES blob,
    lease_id      TEXT,
    released_at   BIGINT,
    holder        TEXT NOT NULL,
    charged       BIGINT NOT NULL,
    PRIMARY KEY (collection_id, id)
);
CREATE INDEX segment_object_holder ON segment_object (holder, charged);
CREATE INDEX segment_object_blob ON segment_object (blob_id);

-- The record, the text, a ranked inbox's index and the original lie end to end in a pack.
CREATE TABLE document (
    collection_id   TEXT NOT NULL REFERENCES collection ON DELETE CASCADE,
    id              TEXT NOT NULL,
    sequence        BIGINT NOT NULL,
    arrived_at      BIGINT NOT NULL,
    invitation      TEXT NOT NULL,
    blob_id         TEXT NOT NULL REFERENCES blob,
    position        BIGINT NOT NULL,
    record_size     BIGINT NOT NULL,
    text_size       BIGINT NOT NULL,
    index_size      BIGINT NOT NULL,
    original_size   BIGINT NOT NULL,
    record_checksum BIGINT NOT NULL,
    text_checksum   BIGINT NOT NULL,
    index_checksum  BIGINT NOT NULL,
    whole_checksum  BIGINT NOT NULL,
    index_hash      ${bytes} NOT NULL,
    lease_id        TEXT,
    released_at     BIGINT,
    wrapped_key     ${bytes} NOT NULL,
    holder          TEXT NOT NULL,
    charged         BIGINT NOT NULL,
    PRIMARY KEY (collection_id, id)
);
CREATE UNIQUE INDEX document_sequence ON document (collection_id, sequence);
CREATE INDEX document_holder ON document (holder, charged);
CREATE INDEX document_blob ON document (blob_id);
CREATE INDEX document_pending ON document (lease_id) WHERE lease_id IS NOT NULL;
CREATE INDEX document_released ON document (released_at) WHERE released_at IS NOT NULL;

CREATE TABLE capsule (
    collection_id TEXT NOT NULL,
    document_id   TEXT NOT NULL,
    epoch         BIGINT NOT NULL,
    encoded       ${bytes} NOT NULL,
    PRIMARY KEY (collection_id, document_id),
    FOREIGN KEY (collection_id, document_id) REFERENCES document ON DELETE CASCADE
);
CREATE INDEX capsule_epoch ON capsule (collection_id, epoch);

-- A pack names its own documents, so a search needs no lock against repacking.
CREATE TABLE tag_pack (
    blob_id       TEXT PRIMARY KEY REFERENCES blob,
    collection_id TEXT NOT NULL REFERENCES collection ON DELETE CASCADE,
    documents     ${bytes} NOT NULL
);
CREATE INDEX tag_pack_collection ON tag_pack (collection_id);

-- A running query, and which of the forest's slots count for it.
CREATE TABLE ranked_query (
    collection_id TEXT NOT NULL REFERENCES collection ON DELETE CASCADE,
    id            TEXT NOT NULL,
    expires_at    BIGINT NOT NULL,
    slots         BIGINT NOT NULL,
    counted       ${bytes} NOT NULL,
    query         ${bytes} NOT NULL,
    PRIMARY KEY (collection_id, id)
);
CREATE INDEX ranked_query_expiry ON ranked_query (expires_at);

-- While a backup's row has time left, no blob is deleted.
CREATE TABLE backup_hold (
    id         TEXT PRIMARY KEY,
    expires_at BIGINT NOT NULL
);

-- Replicas take turns at repacking. It is safe without this, and would only be done twice.
CREATE TABLE duty (
    name        TEXT PRIMARY KEY,
    taken_until BIGINT NOT NULL
);
INSERT INTO duty VALUES ('repack', 0);

-- Every table that points to a blob must be here.
CREATE VIEW unused_blob AS
SELECT id, keep_until FROM blob
WHERE NOT EXISTS (SELECT 1 FROM segment_object WHERE blob_id = blob.id)
  AND NOT EXISTS (SELECT 1 FROM document WHERE blob_id = blob.id)
  AND NOT EXISTS (SELECT 1 FROM tag_pack WHERE blob_id = blob.id);
