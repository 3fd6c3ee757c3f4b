package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.sdk.internal.keyring.RecoveryCode;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.OwnerKeyWrap;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.Tap;
import org.veilsearch.testing.WithRig;
import tools.jackson.databind.json.JsonMapper;

/** What the service receives, stores and logs. */
class ConfidentialityTest {
    private static final List<String> SECRETS = List.of(
            "quillwort",
            "marzipanic",
            "Zephyrine",
            "ledgerbook",
            "hushfield",
            "keywordish",
            "watchwordy",
            "correct horse");

    @Test
    void noWordNameOrKeyReachesTheService(@TempDir Path folder) throws IOException {
        Path log = folder.resolve("service.log");
        List<byte[]> needles = new ArrayList<>();
        SECRETS.forEach(secret -> Stream.of(UTF_8, StandardCharsets.UTF_16BE, StandardCharsets.UTF_16LE)
                .forEach(charset -> Stream.of(secret, secret.toLowerCase(Locale.ROOT))
                        .forEach(form -> needles.add(form.getBytes(charset)))));
        List<byte[]> seen = new ArrayList<>();
        String senderToken;
        PrintStream console = System.out;
        try (PrintStream captured = new PrintStream(log.toFile(), UTF_8)) {
            System.setOut(captured);
            try (Rig rig = new Rig(
                    folder,
                    Map.of(
                            "logging.level.org.springframework.web.servlet",
                            "debug",
                            "logging.level.org.veilsearch",
                            "trace",
                            "logging.level.org.springframework.jdbc",
                            "trace"))) {
                for (Scheme scheme : Scheme.values()) {
                    use(
                            rig,
                            scheme.toString(),
                            scheme.isInbox()
                                    ? Rig.searchedOnTheService(scheme).withWatchWords(List.of("watchwordy"))
                                    : Rig.searchedOnTheService(scheme),
                            needles);
                }
                use(rig, "local", CollectionOptions.of(Scheme.HXT), needles);
                senderToken = JsonMapper.shared()
                        .readTree(rig.tap.to("POST tokens").get(0).answer())
                        .get("token")
                        .asString();
                rig.tap.exchanges.forEach(exchange -> seen.addAll(
                        List.of(exchange.head().getBytes(UTF_8), exchange.body(), base64Fields(exchange.body()))));
                assertThat(contains(seen, Rig.ADMIN_TOKEN.getBytes(UTF_8)))
                        .as("the search sees what is there")
                        .isTrue();
                List<byte[]> kept = new ArrayList<>();
                for (Path file : Rig.files(folder)) {
                    kept.add(Files.readAllBytes(file));
                }
                assertThat(contains(kept, Rig.ADMIN_TOKEN.getBytes(UTF_8))).isFalse();
                assertThat(contains(kept, senderToken.getBytes(UTF_8))).isFalse();
                seen.addAll(kept);
            }
        } finally {
            System.setOut(console);
        }
        assertThat(Files.readString(log, StandardCharsets.ISO_8859_1)).contains("/search/hxt", "INSERT INTO document");
        assertThat(needles).hasSize(88);
        for (byte[] needle : needles) {
            for (byte[] form : List.of(
                    needle,
                    HexFormat.of().formatHex(needle).getBytes(UTF_8),
                    Base64.getEncoder().encode(Arrays.copyOf(needle, needle.length / 3 * 3)))) {
                assertThat(contains(seen, form)).as(new String(form, UTF_8)).isFalse();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"HXT", "PEKS"})
    void collectionsWithTheSameCountsAndResultsLookTheSame(Scheme scheme, @TempDir Path folder) {
        try (Rig rig = new Rig(folder)) {
            List<String> first = shape(
                    rig,
                    scheme,
                    number -> (number < 40 ? "red " : "tan ") + (number % 2 == 0 ? "oak" : "elm"),
                    "red",
                    40,
                    "red oak",
                    20);
            List<String> second = shape(
                    rig,
                    scheme,
                    number -> (number < 140 ? "dog " : "cat ") + (number % 4 < 2 ? "hen" : "fox"),
                    "cat",
                    40,
                    "cat fox",
                    20);
            if (scheme == Scheme.HXT) {
                // The table compresses random ids, so chance may put it in either of two neighbouring size classes.
                assertThat(takeTableSize(second)).isCloseTo(takeTableSize(first), within(1024));
            }
            assertThat(second).isEqualTo(first).anyMatch(line -> line.startsWith("POST search/" + scheme));
        }
    }

    @ParameterizedTest
    @EnumSource(names = "HXT")
    void aPrefixDoesNotShowTheOrderOfItsWords(Scheme scheme, @TempDir Path folder) {
        try (Rig rig = new Rig(folder)) {
            DocumentCollection collection = rig.create(Rig.searchedOnTheService(scheme));
            collection.addAll(WithRig.files(20, ""));
            collection.search("w*", Rig.ALL);
            collection.search("w*", Rig.ALL);
            List<Tap.Exchange> searches = rig.tap.to("POST search/" + scheme);
            assertThat(searches.get(0).body())
                    .hasSameSizeAs(searches.get(1).body())
                    .isNotEqualTo(searches.get(1).body());
        }
    }

    /** The routes and sizes of all requests and answers. */
    private static List<String> shape(
            Rig rig, Scheme scheme, IntFunction<String> text, String query, int hits, String nextQuery, int nextHits) {
        DocumentCollection collection = rig.create(Rig.searchedOnTheService(scheme));
        rig.tap.reset();
        // One batch at a time, since batches of one add overtake each other.
        int batch = scheme.isInbox() ? 90 : 180;
        for (int first = 0; first < 180; first += batch) {
            collection.addAll(IntStream.range(first, first + batch)
                    .mapToObj(number -> Document.ofText("n" + number, text.apply(number)))
                    .toList());
        }
        assertThat(Rig.find(collection, query)).hasSize(hits);
        assertThat(Rig.find(collection, nextQuery)).hasSize(nextHits);
        return rig.tap.exchanges.stream()
                .map(each -> each.route() + " " + sizes(each))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** A segment's table is its last upload. */
    private static int takeTableSize(List<String> shape) {
        String upload = shape.remove(shape.indexOf("GET manifest 0") - 1);
        assertThat(upload).startsWith("PUT segments/ID ");
        return Integer.parseInt(upload.substring(upload.lastIndexOf(' ') + 1));
    }

    private static String sizes(Tap.Exchange exchange) {
        int asked = exchange.body().length;
        // Receipts and logs are JSON with numbers of any width.
        return asked + (exchange.route().matches(".*(search|read).*") ? " " + exchange.answer().length : "");
    }

    private static void use(Rig rig, String name, CollectionOptions given, List<byte[]> needles) throws IOException {
        CollectionOptions options = given.withShareable(!given.scheme().isRanked());
        Path state = rig.folder.resolve("state");
        DocumentCollection collection =
                rig.builder(rig.tap.address()).stateFolder(state).build().create(name, options);
        Document document = Document.named("ledgerbook.txt")
                .title("Marzipanic plans")
                .text("The quillwort is watchwordy")
                .field("from", "Zephyrine <zephyrine@example.org>")
                .field("matter", "hushfield")
                .keyword("keywordish")
                .source("/ledgerbook")
                .build();
        for (int i = 0; i < 5; i++) {
            collection.add(document.toBuilder().source("/ledgerbook" + i).build());
        }
        if (options.scheme().isInbox()) {
            collection.access().invite("a sender").send(document);
        }
        SearchResult result = collection.search("quillwort keywordish from:zephyrine@example.org"
                + (options.scheme().isRanked() ? "" : " -marzipanic OR matter:hushfield"));
        String id = result.hits().get(0).document().id();
        assertThat(collection.search("quillwort marzipanic").total()).isGreaterThanOrEqualTo(5);
        assertThat(Rig.original(collection, id)).asString(UTF_8).contains("quillwort");
        collection.remove(List.of(id));
        collection.purge();

        SecretBytes master = RecoveryCode.parse(rig.keyring.recoveryCode());
        CollectionApi api = new CollectionApi(
                new Connection(rig.tap.address(), Rig.secret(Rig.ADMIN_TOKEN), ConnectionOptions.defaults()),
                name,
                null);
        CollectionKeys keys = CollectionKeys.open(master, name, api.details().sealedKeys());
        if (options.shareable()) {
            List<String> keywords = options.scheme().isInbox() ? List.of("quillwort") : List.of();
            Keyring recipient = Keyring.generate();
            Grant grant = collection
                    .access()
                    .share(
                            Identity.of(recipient),
                            ShareOptions.defaults().withKeywords(keywords).withLabel("marzipanic"));
            collection.access().rotate();
            assertThat(rig.accept(grant, recipient).search("quillwort").total()).isGreaterThanOrEqualTo(4);
        }
        Epoch epoch = Epoch.verify(
                api.details().epoch(), keys.profile().id(), keys.profile().verifier());
        if (options.shareable()) {
            SecretBytes secret = epoch.hasKeywordWraps()
                    ? keys.grantKey(epoch).encode()
                    : keys.capsuleSecret(epoch).encode();
            needles.add(Arrays.copyOfRange(secret.expose(), 100, 200));
        }
        Stream.of(master, keys.wrappingKey(), keys.identityKey(), keys.searchKey(epoch.id()))
                .forEach(key -> needles.add(key.expose()));
        if (options.scheme().isInbox()) {
            new Format(options.scheme().isRanked() ? "IRNK" : "IPEK", 2, "keys")
                    .decode(keys.schemeKey().expose(), in -> {
                        SenderKey sender = SenderKey.read(in);
                        byte[] privateKey = in.bytes();
                        return needles.addAll(List.of(
                                sender.salt().expose(),
                                sender.hash("quillwort"),
                                Arrays.copyOfRange(privateKey, privateKey.length - 36, privateKey.length - 4)));
                    });
        } else {
            String context = keys.profile().id() + "/" + id;
            byte[] wrapped = api.readDocuments(List.of(new DocumentId(id)), false, 1)
                    .get(0)
                    .wrappedKey();
            needles.add(new OwnerKeyWrap(keys.wrappingKey())
                    .unwrap(wrapped, context)
                    .expose());
        }
    }

    private static byte[] base64Fields(byte[] body) {
        ByteArrayOutputStream decoded = new ByteArrayOutputStream();
        Pattern.compile("\"([A-Za-z0-9+/]{40,}={0,2})\"")
                .matcher(new String(body, StandardCharsets.ISO_8859_1))
                .results()
                .forEach(field -> decoded.writeBytes(Base64.getDecoder().decode(field.group(1))));
        return decoded.toByteArray();
    }

    private static boolean contains(List<byte[]> haystacks, byte[] needle) {
        String wanted = new String(needle, StandardCharsets.ISO_8859_1);
        return haystacks.stream().anyMatch(each -> new String(each, StandardCharsets.ISO_8859_1).contains(wanted));
    }
}
