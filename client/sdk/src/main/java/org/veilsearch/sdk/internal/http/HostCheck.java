package org.veilsearch.sdk.internal.http;

import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import org.bouncycastle.asn1.x500.RDN;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.style.BCStyle;

/**
 * Checks that a certificate names the host. Many private certificates do so only in their subject, which OkHttp's check
 * ignores. As in Java's own check, the subject counts for no IP address, and only if no alternative name is a DNS name.
 */
record HostCheck(HostnameVerifier byAlternativeNames) implements HostnameVerifier {
    private static final Integer DNS_NAME = 2;

    @Override
    public boolean verify(String host, SSLSession session) {
        try {
            return byAlternativeNames.verify(host, session)
                    || namesInSubject((X509Certificate) session.getPeerCertificates()[0], host);
        } catch (SSLPeerUnverifiedException | CertificateParsingException e) {
            return false;
        }
    }

    private static boolean namesInSubject(X509Certificate certificate, String host) throws CertificateParsingException {
        Collection<List<?>> others = certificate.getSubjectAlternativeNames();
        boolean hasDnsName = others != null && others.stream().anyMatch(name -> DNS_NAME.equals(name.get(0)));
        RDN[] names = X500Name.getInstance(certificate.getSubjectX500Principal().getEncoded())
                .getRDNs(BCStyle.CN);
        if (hasDnsName || names.length == 0 || host.matches("[\\d.]+|.*:.*")) {
            return false;
        }
        // The last common name is the most specific. A wildcard stands for the first of three or more labels.
        String name = names[names.length - 1].getFirst().getValue().toString();
        return name.equalsIgnoreCase(host) || name.equalsIgnoreCase(host.replaceFirst("^[^.]+(?=\\..+\\..)", "*"));
    }
}
