/** A query as a program built it, before any collection has read it. This package depends on no other of the SDK. */
@NullMarked
package org.veilsearch.sdk.internal.querytree;

import org.jspecify.annotations.NullMarked;
