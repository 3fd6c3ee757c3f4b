package org.veilsearch.service.internal.peks;

import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.List;
import org.veilsearch.peks.CompactTag;
import org.veilsearch.peks.NtruParameters;
import org.veilsearch.peks.TagPack;
import org.veilsearch.peks.TagScanner;
import org.veilsearch.peks.Trapdoor;
import org.veilsearch.service.internal.failure.ServiceException;

/** The tags of an inbox of the first format. An entry is a document's tags, one for each of so many keywords. */
record CompactTags(int keywords) implements TagFormat {
    private static final NtruParameters PARAMETERS = NtruParameters.N1024;

    @Override
    public Writer writer(OutputStream out, int entries) throws IOException {
        TagPack.Writer pack = new TagPack.Writer(out, PARAMETERS, entries * keywords);
        return new Writer() {
            @Override
            public int add(List<byte[]> tags) throws IOException {
                ServiceException.require(
                        tags.size() == keywords, "Each document of this inbox carries " + keywords + " tags");
                for (byte[] encoded : tags) {
                    CompactTag tag = CompactTag.decode(encoded);
                    requireParameters(tag.parameters());
                    pack.add(tag);
                }
                return 1;
            }

            @Override
            public void copy(Chosen chosen) throws IOException {
                for (TagPack run : runsOf(chosen)) {
                    pack.addAll(run);
                }
            }

            @Override
            public void finish() {
                pack.finish();
            }
        };
    }

    @Override
    public void requireTrapdoors(List<byte[]> trapdoors) {
        trapdoors.forEach(encoded -> requireParameters(Trapdoor.decode(encoded).parameters()));
    }

    @Override
    public List<BitSet> scan(List<Chosen> chosen, List<byte[]> trapdoors) {
        return new TagScanner(trapdoors.stream().map(Trapdoor::decode).toList())
                .scan(chosen.stream().flatMap(each -> runsOf(each).stream()).toList()).stream()
                        .map(tags ->
                                tags.stream().map(tag -> tag / keywords).collect(BitSet::new, BitSet::set, BitSet::or))
                        .toList();
    }

    private List<TagPack> runsOf(Chosen chosen) {
        TagPack pack = TagPack.wrap(chosen.pack());
        return chosen.runs((first, count) -> pack.slice(first * keywords, count * keywords));
    }

    private static void requireParameters(NtruParameters given) {
        ServiceException.require(given == PARAMETERS, "Inboxes use the parameter set " + PARAMETERS + ", not " + given);
    }
}
