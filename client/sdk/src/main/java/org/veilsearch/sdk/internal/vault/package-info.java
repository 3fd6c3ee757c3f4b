/** Seals keyrings with the transit engine of HashiCorp Vault. */
@NullMarked
package org.veilsearch.sdk.internal.vault;

import org.jspecify.annotations.NullMarked;
