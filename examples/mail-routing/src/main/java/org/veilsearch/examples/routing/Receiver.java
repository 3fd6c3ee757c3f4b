package org.veilsearch.examples.routing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.veilsearch.peks.NtruParameters;
import org.veilsearch.peks.PeksPrivateKey;
import org.veilsearch.peks.PeksPublicKey;

/** Sets two rules, and has three fictional mails sent. */
public final class Receiver {
    private Receiver() {}

    public static void main(String[] arguments) {
        PeksPrivateKey key = PeksPrivateKey.generate(NtruParameters.N1024);
        Router server = new Router();
        server.addRule("phone", key.trapdoor("urgent".getBytes(UTF_8)).encode());
        server.addRule("laptop", key.trapdoor("invoice".getBytes(UTF_8)).encode());

        send(key.publicKey(), server, List.of("outage", "urgent"), "phone");
        send(key.publicKey(), server, List.of("invoice", "march"), "laptop");
        send(key.publicKey(), server, List.of("lunch", "friday"), "desktop");
    }

    private static void send(PeksPublicKey receiver, Router server, List<String> keywords, String expected) {
        List<byte[]> tags = keywords.stream()
                .map(keyword -> receiver.tag(keyword.getBytes(UTF_8)).encode())
                .toList();
        String device = server.route(tags);
        System.out.println("A mail about " + keywords + " went to the " + device);
        if (!device.equals(expected)) {
            throw new IllegalStateException("It should have gone to the " + expected);
        }
    }
}
