package org.veilsearch.sdk.internal.state;

import java.util.function.BiConsumer;
import java.util.function.Function;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;

/**
 * A kind of thing that a client must remember of a collection, and cannot work out again.
 *
 * @param subject ends the name of its file
 * @param absent what holds before anything is noted
 */
record Memo<T>(String subject, T absent, Function<Decoder, T> reader, BiConsumer<T, Encoder> writer) {}
