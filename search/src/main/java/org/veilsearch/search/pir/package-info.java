/**
 * Private information retrieval after Gentry and Ramzan, for several records at once. It rests on the φ-hiding
 * assumption, and is not post-quantum.
 *
 * <pre>{@code
 * PirLayout layout = PirLayout.of(records.size(), 64, ModulusSize.BITS_2048);
 * PirDatabase database = PirDatabase.of(layout, records);                          // the server
 * PirQuery query = PirQuery.of(layout, 3, 17);
 * byte[] answer = PirResponder.of(layout, query.message()).answer(database);       // the server
 * query.decode(answer).get(17);
 * }</pre>
 */
@NullMarked
package org.veilsearch.search.pir;

import org.jspecify.annotations.NullMarked;
