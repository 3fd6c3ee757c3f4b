package org.veilsearch.fhe;

import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.codec.Format;

/** The three keys, so that one in the place of another is named, and not reported as damaged. */
enum KeyKind {
    SECRET("a secret key, which should stay with its owner", "secret key"),
    EVALUATION("an evaluation key, which only computes", "evaluation key"),
    PUBLIC("a public key, which only encrypts", "public key");

    private final String description;
    private final String noun;

    KeyKind(String description, String noun) {
        this.description = description;
        this.noun = noun;
    }

    void refuseOthers(byte[] encoded) {
        for (KeyKind other : values()) {
            if (other != this && other.format().isKindOf(encoded)) {
                throw new VeilsearchException("This is " + other.description + "; use the " + noun);
            }
        }
    }

    private Format format() {
        return switch (this) {
            case SECRET -> ClientKey.FORMAT;
            case EVALUATION -> EvaluationKey.FORMAT;
            case PUBLIC -> FhePublicKey.FORMAT;
        };
    }
}
