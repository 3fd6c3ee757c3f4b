package org.veilsearch.service.internal.peks;

import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.List;
import org.veilsearch.peks.ManyWordPack;
import org.veilsearch.peks.ManyWordScanner;
import org.veilsearch.peks.ManyWordTag;
import org.veilsearch.peks.ManyWordTrapdoor;
import org.veilsearch.service.internal.failure.ServiceException;

/** The tags of an inbox that finds every word. Each tag is an entry. */
final class ManyWordTags implements TagFormat {
    private static final int MOST_PER_DOCUMENT = 4;

    @Override
    public Writer writer(OutputStream out, int entries) throws IOException {
        ManyWordPack.Writer pack = new ManyWordPack.Writer(out);
        return new Writer() {
            @Override
            public int add(List<byte[]> tags) throws IOException {
                ServiceException.require(
                        !tags.isEmpty() && tags.size() <= MOST_PER_DOCUMENT,
                        "Each document of this inbox carries 1 to " + MOST_PER_DOCUMENT + " many-word tags");
                for (byte[] encoded : tags) {
                    pack.add(ManyWordTag.decode(encoded));
                }
                return tags.size();
            }

            @Override
            public void copy(Chosen chosen) throws IOException {
                for (ManyWordPack run : runsOf(chosen)) {
                    pack.addAll(run);
                }
            }

            @Override
            public void finish() throws IOException {
                pack.finish();
            }
        };
    }

    @Override
    public void requireTrapdoors(List<byte[]> trapdoors) {
        trapdoors.forEach(ManyWordTrapdoor::decode);
    }

    @Override
    public List<BitSet> scan(List<Chosen> chosen, List<byte[]> trapdoors) {
        return new ManyWordScanner(
                        trapdoors.stream().map(ManyWordTrapdoor::decode).toList())
                .scan(chosen.stream().flatMap(each -> runsOf(each).stream()).toList());
    }

    private static List<ManyWordPack> runsOf(Chosen chosen) {
        return chosen.runs(ManyWordPack.wrap(chosen.pack())::slice);
    }
}
