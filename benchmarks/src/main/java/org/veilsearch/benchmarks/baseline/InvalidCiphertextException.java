package org.veilsearch.benchmarks.baseline;

/** A ciphertext failed one of its scheme's checks. */
final class InvalidCiphertextException extends IllegalArgumentException {
    InvalidCiphertextException(String reason) {
        super("The ciphertext was altered, or is for another key: " + reason);
    }
}
