-- The name of the creator that owns a collection, or empty if the admin made it.
ALTER TABLE collection ADD COLUMN creator TEXT NOT NULL DEFAULT '';

-- A withdrawn token has no hash. Its row stays, because what it stored still counts against its creator. No backup has
-- this table, so no restore brings a token back.
CREATE TABLE creator_token (
    id         TEXT PRIMARY KEY,
    hash       TEXT UNIQUE,
    creator    TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT
);
CREATE INDEX creator_token_creator ON creator_token (creator);
