package org.veilsearch.pre;

import org.veilsearch.core.SecretBytes;

/** A fresh 32-byte key, and the capsule from which its recipient gets it. */
public record Encapsulation(SecretBytes key, Capsule capsule) {}
