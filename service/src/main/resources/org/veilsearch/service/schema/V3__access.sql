-- A restored token that may have been ended since its backup works only once the owner has resumed it.
ALTER TABLE token ADD COLUMN suspended BIGINT NOT NULL DEFAULT 0;

-- Someone whose grant has ended knows the current keys, so nothing is stored until the next epoch starts.
ALTER TABLE collection ADD COLUMN rotation_due BIGINT NOT NULL DEFAULT 0;

-- The ids of ended tokens and grants. They outlive their collection, since a backup can bring that back.
CREATE TABLE ended_access (
    collection_id TEXT NOT NULL,
    id            TEXT NOT NULL,
    PRIMARY KEY (collection_id, id)
);

-- Who issued a token, unless the admin did. The account is the first of its line of issuers. A row outlives its token,
-- because what the token stored still counts against the account.
CREATE TABLE token_issuer (
    id            TEXT PRIMARY KEY,
    collection_id TEXT NOT NULL REFERENCES collection ON DELETE CASCADE,
    issuer_id     TEXT NOT NULL,
    account_id    TEXT NOT NULL
);
CREATE INDEX token_issuer_collection ON token_issuer (collection_id);
CREATE INDEX token_issuer_account ON token_issuer (account_id);

-- The owner's proof that it removed an inbox's document, by which its other devices tell a removal from a loss.
CREATE TABLE removal_receipt (
    collection_id TEXT NOT NULL REFERENCES collection ON DELETE CASCADE,
    document_id   TEXT NOT NULL,
    proof         ${bytes} NOT NULL,
    PRIMARY KEY (collection_id, document_id)
);

-- One row, from the first backup on, by which a folder of backups knows its store. No restore changes it.
CREATE TABLE store (
    only_row BIGINT PRIMARY KEY,
    id       TEXT NOT NULL
);

ALTER TABLE ranked_query ADD COLUMN account_id TEXT NOT NULL DEFAULT '';
