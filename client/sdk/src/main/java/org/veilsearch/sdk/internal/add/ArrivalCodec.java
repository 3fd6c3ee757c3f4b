package org.veilsearch.sdk.internal.add;

import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.document.Offer;
import org.veilsearch.sdk.internal.document.Summary;

/** Encodes the arrivals that wait for a commit, so that another client can settle them. */
public final class ArrivalCodec {
    private static final int FAILED = 0;
    private static final int COPY = 1;
    private static final int AMENDING = 2;
    private static final int INDEXED = 3;

    private ArrivalCodec() {}

    public static void write(Encoder out, Arrival arrival) {
        if (arrival instanceof Arrival.Failed failed) {
            out.u8(FAILED).string(failed.name()).string(failed.problem());
        } else if (arrival instanceof Arrival.Copy copy) {
            writeOffer(out.u8(COPY), copy.offer());
            writeOptional(out, copy.stored(), ArrivalCodec::writeId);
        } else if (arrival instanceof Arrival.Amending amending) {
            writeOffer(out.u8(AMENDING), amending.offer());
            writeOptional(out, amending.text(), Encoder::string);
            writeOptional(out, amending.stored(), ArrivalCodec::writeSummary);
        } else if (arrival instanceof Arrival.Indexed indexed) {
            writeOffer(out.u8(INDEXED), indexed.offer());
            // Indexing adds nothing to a summary but a problem.
            out.string(indexed.summary().problem());
            writeOptional(out, indexed.predecessor(), ArrivalCodec::writeId);
        } else {
            throw new IllegalArgumentException("A staged add cannot sync; give it no vanished documents");
        }
    }

    public static Arrival read(Decoder in, AddCall call) {
        int kind = in.u8();
        in.require(kind <= INDEXED, "it has an unknown kind of arrival");
        if (kind == FAILED) {
            return new Arrival.Failed(call, in.string(), in.string());
        }
        Offer offer = readOffer(in);
        return switch (kind) {
            case COPY -> new Arrival.Copy(call, offer, readOptional(in, ArrivalCodec::readId));
            case AMENDING ->
                new Arrival.Amending(
                        call, offer, readOptional(in, Decoder::string), readOptional(in, ArrivalCodec::readSummary));
            default ->
                new Arrival.Indexed(
                        call, offer, offer.summary().withProblem(in.string()), readOptional(in, ArrivalCodec::readId));
        };
    }

    private static void writeOffer(Encoder out, Offer offer) {
        DocumentRecord record = offer.record();
        writeSummary(out, record.summary());
        DocumentRecord.writeFields(out, record.fields())
                .list(record.keywords(), Encoder::string)
                .string(record.originalHash())
                .string(offer.knownBy().name())
                .flag(offer.dated());
        DocumentRecord.writeFields(out, new TreeMap<>(offer.tags()));
    }

    private static Offer readOffer(Decoder in) {
        DocumentRecord record = new DocumentRecord(
                readSummary(in),
                DocumentRecord.readFields(in),
                in.list(Decoder::string),
                List.of(),
                new byte[0],
                in.string());
        String knownBy = in.string();
        Offer.KnownBy known = Arrays.stream(Offer.KnownBy.values())
                .filter(each -> each.name().equals(knownBy))
                .findFirst()
                .orElse(Offer.KnownBy.NOTHING);
        in.require(known.name().equals(knownBy), "it knows a document in an unknown way");
        return new Offer(record, known, in.flag(), DocumentRecord.readFields(in));
    }

    private static void writeSummary(Encoder out, Summary summary) {
        writeId(out, summary.documentId());
        summary.writeTo(out);
    }

    private static Summary readSummary(Decoder in) {
        return Summary.read(readId(in), in);
    }

    private static void writeId(Encoder out, DocumentId id) {
        Ids.write(out, id.hex());
    }

    private static DocumentId readId(Decoder in) {
        return new DocumentId(Ids.read(in));
    }

    private static <T> void writeOptional(Encoder out, @Nullable T value, BiConsumer<Encoder, T> writer) {
        out.flag(value != null);
        if (value != null) {
            writer.accept(out, value);
        }
    }

    private static <T> @Nullable T readOptional(Decoder in, Function<Decoder, T> reader) {
        return in.flag() ? reader.apply(in) : null;
    }
}
