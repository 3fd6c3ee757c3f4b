package org.veilsearch.sdk.internal.segment;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.add.AddCall;
import org.veilsearch.sdk.internal.add.ArrivalCodec;
import org.veilsearch.sdk.internal.seal.SealedFormat;

/** A parcel of arrivals with its uploaded segment, on the way from the client that staged it to the one that commits it. */
final class StagedParcel {
    private static final SealedFormat FORMAT = new SealedFormat("STGD", "description of a staged segment", 4096);

    private StagedParcel() {}

    static byte[] seal(OwnerAccess owner, String lease, String object, SegmentTarget.Parcel parcel) {
        return FORMAT.seal(
                owner.keys().notesKey(),
                lease + object,
                out -> out.list(parcel.arrivals(), ArrivalCodec::write).list(parcel.segments(), StagedParcel::write));
    }

    static SegmentTarget.Parcel open(OwnerAccess owner, StagedAdds.Ticket ticket, byte[] sealed, AddCall call) {
        SegmentUpload noLocalCopies = new SegmentUpload(owner, new LeaseId(ticket.lease()));
        return FORMAT.open(
                owner.keys().notesKey(), ticket.lease() + ticket.object(), sealed, in -> read(in, call, noLocalCopies));
    }

    static SegmentTarget.Parcel read(Decoder in, AddCall call, SegmentUpload upload) {
        return new SegmentTarget.Parcel(
                in.list(each -> ArrivalCodec.read(each, call)), in.list(each -> readSegment(each, upload)));
    }

    private static void write(Encoder out, SegmentWriter.Written written) {
        written.segment().writeTo(out);
        written.numbers().keySet().stream()
                .sorted(Comparator.comparing(written.numbers()::get))
                .forEach(id -> Ids.write(out, id.hex()));
    }

    private static SegmentWriter.Written readSegment(Decoder in, SegmentUpload upload) {
        Segment segment = Segment.read(in);
        Map<DocumentId, Integer> numbers = new HashMap<>();
        for (int number = 0; number < segment.documents(); number++) {
            numbers.put(new DocumentId(Ids.read(in)), number);
        }
        return new SegmentWriter.Written(segment, numbers, upload);
    }
}
