-- A revision is a row that holds a document's changed record. It names that document, and is released with it.
ALTER TABLE document ADD COLUMN revises TEXT;
-- Without the id, SQLite would find a document's greatest revision by going through its whole collection.
CREATE INDEX document_revises ON document (collection_id, revises, id) WHERE revises IS NOT NULL;

-- An earlier version is released, so no search or recipient meets it, but it is not reclaimed while this is 1.
ALTER TABLE document ADD COLUMN kept BIGINT NOT NULL DEFAULT 0;
CREATE INDEX document_kept ON document (collection_id, sequence) WHERE kept = 1;
