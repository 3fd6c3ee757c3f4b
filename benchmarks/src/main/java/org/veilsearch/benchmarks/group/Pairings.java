package org.veilsearch.benchmarks.group;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The providers of pairings, by name. */
public final class Pairings {
    public static final String BLST = "blst";
    public static final String BOUNCY_CASTLE = "bc";

    /** Type A with an order of 160 bits over a field of 512, as the HXT paper has it. */
    public static final String JPBC_160 = "jpbc-160";

    /** Type A with an order of 256 bits over a field of 1536, as the NTRUReEncrypt paper has it. */
    public static final String JPBC_256 = "jpbc-256";

    private static final Map<String, Pairing> MADE = new ConcurrentHashMap<>();

    private Pairings() {}

    /** Those that this build has and this machine can run. */
    public static List<String> available() {
        List<String> names = new ArrayList<>();
        try {
            named(BLST);
            names.add(BLST);
        } catch (LinkageError e) {
            System.err.println("Leaving out blst, whose library does not load on this platform: " + e);
        }
        names.add(BOUNCY_CASTLE);
        if (Pairings.class.getResource("JpbcPairing.class") != null
                && Pairings.class.getResource("/it/unisa/dia/gas/jpbc/Pairing.class") != null) {
            names.addAll(List.of(JPBC_160, JPBC_256));
        }
        return names;
    }

    public static Pairing named(String name) {
        return MADE.computeIfAbsent(name, unused -> switch (name) {
            case BLST -> new BlstPairing();
            case BOUNCY_CASTLE -> new BouncyCastlePairing();
            case JPBC_160 -> jpbc(160, 512);
            case JPBC_256 -> jpbc(256, 1536);
            default ->
                throw new IllegalArgumentException("There is no pairing provider '" + name + "'; choose from "
                        + List.of(BLST, BOUNCY_CASTLE, JPBC_160, JPBC_256));
        });
    }

    private static Pairing jpbc(int orderBits, int fieldBits) {
        try {
            return Class.forName(Pairings.class.getPackageName() + ".JpbcPairing")
                    .asSubclass(Pairing.class)
                    .getDeclaredConstructor(int.class, int.class)
                    .newInstance(orderBits, fieldBits);
        } catch (ReflectiveOperationException | NoClassDefFoundError e) {
            throw new IllegalStateException("jPBC needs a build with the jpbc profile; see docs/benchmarks.md", e);
        }
    }
}
