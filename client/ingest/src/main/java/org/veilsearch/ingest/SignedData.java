package org.veilsearch.ingest;

import java.io.IOException;
import org.bouncycastle.asn1.ASN1InputStream;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.cms.CMSObjectIdentifiers;
import org.bouncycastle.asn1.cms.ContentInfo;

/** Takes a signed mail or file out of its S/MIME wrapping. The signature is not checked. */
final class SignedData {
    private SignedData() {}

    static void read(Content content, Extraction out) throws IOException {
        ContentInfo wrapping =
                ContentInfo.getInstance(new ASN1InputStream(content.in(), Limits.BUFFERED_BYTES).readObject());
        if (!wrapping.getContentType().equals(CMSObjectIdentifiers.signedData)) {
            out.problem("is encrypted");
            return;
        }
        ContentInfo signed = org.bouncycastle.asn1.cms.SignedData.getInstance(wrapping.getContent())
                .getEncapContentInfo();
        if (signed.getContent() instanceof ASN1OctetString bytes) {
            Content inner = Content.named(content.name().replaceFirst("(?i)\\.p7m$", ""), bytes.getOctetStream());
            if (Content.headOf(inner.in()).matches("(?is)(content-[\\w-]+|mime-version):.*")) {
                MailReader.readEntity(inner.in(), out);
            } else {
                Formats.read(inner, out);
            }
        }
    }
}
