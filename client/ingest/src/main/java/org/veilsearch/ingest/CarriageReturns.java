package org.veilsearch.ingest;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Mail from classic Mac OS ends its lines in CR alone. Swapping CR and LF makes it readable, and can be undone. */
final class CarriageReturns {
    private CarriageReturns() {}

    static boolean endLines(String head) {
        return head.indexOf('\r') >= 0 && head.indexOf('\n') < 0;
    }

    static InputStream swappedIf(boolean swap, InputStream in) {
        return swap ? new BufferedInputStream(new Swapped(in)) : in;
    }

    private static final class Swapped extends ProxyInputStream {
        Swapped(InputStream in) {
            super(in);
        }

        // The buffer around this stream reads in no other way.
        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = super.read(target, offset, length);
            for (int i = offset; i < offset + count; i++) {
                if (target[i] == '\r' || target[i] == '\n') {
                    target[i] = (byte) ('\r' + '\n' - target[i]);
                }
            }
            return count;
        }
    }
}
