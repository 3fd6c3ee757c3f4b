package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.FieldUse;
import org.veilsearch.sdk.NoSuchDocumentException;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.QuerySyntaxException;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.http.AdminApi;
import org.veilsearch.sdk.internal.http.Body;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

class SdkTest extends WithRig {
    @Test
    void aUsersTextNeverBecomesSyntax() {
        DocumentCollection cases = rig.create(Scheme.COMPACT);
        cases.addAll(List.of(
                Document.named("ours")
                        .text("gas or oil pipeline")
                        .field("tenant", "a\" OR b*")
                        .field("from", "Ann <ann@example.org>")
                        .date(Instant.EPOCH)
                        .build(),
                Document.named("theirs")
                        .text("gas secret")
                        .field("tenant", "b")
                        .field("from", "anna@example.org")
                        .build()));
        Query ours = Query.field("Tenant", "a\" OR b*");
        Function<Query, List<String>> find = query -> Rig.names(cases.search(query, Rig.ALL));

        assertThat(find.apply(ours)).containsExactly("ours");
        assertThat(find.apply(Query.field("tenant", "*"))).isEmpty();
        assertThat(find.apply(Query.words("gas OR (oil"))).containsExactly("ours");
        assertThat(find.apply(Query.words("gas -secret"))).containsExactly("theirs");
        assertThat(find.apply(Query.words("pipe*"))).isEmpty();
        assertThat(find.apply(Query.words("tenant:b"))).isEmpty();
        assertThat(find.apply(ours.and(Query.parse("gas OR secret OR tenant:b"))))
                .containsExactly("ours");
        assertThat(find.apply(Query.prefix("PIPE").or(Query.phrase("gas secret"))))
                .hasSize(2);
        assertThat(find.apply(Query.phrase("secret gas"))).isEmpty();
        assertThat(find.apply(Query.field("from", "ann@example.org"))).containsExactly("ours");
        assertThat(find.apply(Query.field("from", "*@example.org").or(Query.field("from", "ann@"))))
                .isEmpty();
        assertThat(find.apply(
                        Query.not(Query.before(Instant.EPOCH.plusSeconds(1))).and(Query.after(Instant.EPOCH))))
                .containsExactly("theirs");
        assertThatThrownBy(() -> find.apply(ours.and(Query.words(" ?! ")))).isInstanceOf(QuerySyntaxException.class);
        assertThatThrownBy(() -> Query.field("a b", "c")).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> Stream.generate(() -> ours)
                        .limit(5000)
                        .reduce(Query::or)
                        .orElseThrow())
                .isInstanceOf(QuerySyntaxException.class);
    }

    @ParameterizedTest
    @EnumSource(
            value = Scheme.class,
            names = {"COMPACT", "PEKS"})
    void storedAndSearchableAreSeparateChoices(Scheme scheme) {
        DocumentCollection cases = rig.create(scheme);
        String id = cases.add(Document.named("a")
                .text("gas")
                .withoutOriginal()
                .field("both", "x")
                .field("kept", "y", FieldUse.STORED_ONLY)
                .field("found", "z", FieldUse.SEARCHABLE_ONLY)
                .build());

        assertThat(cases.read(id).fields()).isEqualTo(Map.of("both", List.of("x"), "kept", List.of("y")));
        assertThat(cases.read(id).text()).isEqualTo("gas");
        assertThat(Rig.find(cases, "gas both:x found:z -kept:y")).containsExactly("a");
        assertThat(Rig.original(cases, id)).isEmpty();
        assertThatThrownBy(() -> cases.read("0".repeat(32))).isInstanceOf(NoSuchDocumentException.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1 << 20, 3_000_001})
    void anOriginalCanComeFromAStream(int size) throws IOException {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        DocumentCollection cases = rig.create(Scheme.COMPACT);
        assertThat(Rig.original(
                        cases,
                        cases.add(Document.named("a")
                                .original(new ByteArrayInputStream(bytes))
                                .build())))
                .isEqualTo(bytes);
    }

    @Test
    void pagesOfEqualDatesNeitherOverlapNorSkip() {
        DocumentCollection cases = rig.create(Scheme.COMPACT);
        for (int segment = 0; segment < 3; segment++) {
            cases.addAll(IntStream.range(0, 9)
                    .mapToObj(i -> Document.named("n" + i)
                            .text("gas")
                            .date(Instant.ofEpochSecond(i / 2))
                            .build())
                    .toList());
        }
        Function<SearchResult, Stream<String>> ids =
                page -> page.hits().stream().map(hit -> hit.document().id());
        assertThat(IntStream.range(0, 7)
                        .mapToObj(
                                page -> cases.search("gas", Rig.ALL.withLimit(4).withOffset(4 * page)))
                        .flatMap(ids))
                .containsExactlyElementsOf(ids.apply(cases.list()).toList());
    }

    @Test
    void longWorkReportsItsProgress() {
        DocumentCollection cases = rig.create(Scheme.COMPACT);
        cases.addAll(files(3, "gas"));
        List<String> heard = new ArrayList<>();
        cases.verify((done, total) -> heard.add(done + "/" + total));
        assertThat(heard).containsExactly("1/3", "2/3", "3/3");
    }

    /** The application holds on to every collection, and the client must still let go of their tables. */
    @Test
    void collectionsBeyondTheBudgetAreOpenedAgainFromTheCacheUntilTheClientCloses() {
        Veilsearch client = rig.builder(rig.tap.address()).memoryBytes(200_000).build();
        List<DocumentCollection> held = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            held.add(client.openOrCreate(rig.newName(), CollectionOptions.of(Scheme.COMPACT)));
            held.get(i).addAll(files(100, "gas"));
        }
        rig.tap.reset();
        assertThat(held).allMatch(each -> each.search("gas", Rig.ALL).total() == 100);
        assertThat(rig.tap.to("GET segments/ID")).isEmpty();
        client.close();
        assertThatThrownBy(() -> held.get(0).search("gas")).hasMessageContaining("closed");
    }

    @Test
    void timeOutsAndAttemptsAreTheCallers() {
        ConnectionOptions brief = ConnectionOptions.defaults()
                .withReadTimeout(Duration.ofMillis(500))
                .withAttempts(2);
        Veilsearch client = rig.builder(rig.tap.address()).connection(brief).build();
        rig.tap.refuse(1, 503, "");
        client.ping();
        rig.tap.refuse(2, 503, "");
        assertThatThrownBy(client::ping).isInstanceOf(ServiceException.class);

        CompletableFuture<Void> released = new CompletableFuture<>();
        rig.tap.beforeNext("GET /v1/collections", released::join);
        assertThatThrownBy(client::ping).hasMessageContaining("timed out");
        released.complete(null);
    }

    @Test
    void anUploadThatNobodyReadsTimesOut() throws IOException {
        try (ServerSocket deaf = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            AdminApi service = new AdminApi(new Connection(
                    URI.create("http://127.0.0.1:" + deaf.getLocalPort()),
                    Rig.secret("any"),
                    ConnectionOptions.defaults().withReadTimeout(Duration.ofMillis(300))));

            assertThatThrownBy(() -> service.uploadBlob(Body.binary(new byte[40 << 20])))
                    .hasMessageContaining("timed out");
        }
    }

    @Test
    void aBroadSearchAsksItsSegmentsInGroups() {
        DocumentCollection cases = rig.create(Rig.searchedOnTheService(Scheme.HXT));
        String common = IntStream.range(0, 50).mapToObj(i -> "c" + i).collect(Collectors.joining(" "));
        for (int segment = 0; segment < 2; segment++) {
            cases.addAll(Collections.nCopies(100, Document.ofText("note", common)));
        }

        rig.tap.reset();
        assertThat(cases.search("c1 c2", Rig.ALL).total()).isEqualTo(200);
        assertThat(rig.tap.to("POST search/hxt")).hasSize(2);
        rig.tap.reset();
        assertThat(cases.search(common, Rig.ALL).total()).isEqualTo(200);
        assertThat(rig.tap.to("POST search/hxt")).hasSize(4);
    }

    @Test
    void anInboxOpensEachRecordOnceToListItself() {
        DocumentCollection inbox = rig.create(Scheme.PEKS);
        inbox.addAll(files(3, "gas"));
        inbox.remove(List.of(inbox.find("f0").id()));
        rig.tap.reset();

        assertThat(Rig.names(inbox.list())).containsExactlyInAnyOrder("f1", "f2");
        assertThat(rig.tap.to("POST documents/read")).isEmpty();
    }

    @Test
    void beingToldToSlowDownCostsTimeAndNoAttempt() {
        ConnectionOptions once = ConnectionOptions.defaults().withAttempts(1);
        rig.tap.refuse(1, 429, "1");
        rig.builder(rig.tap.address()).connection(once).build().ping();
        rig.tap.refuse(1, 429, "3600");
        assertThatThrownBy(rig.builder(rig.tap.address()).connection(once).build()::ping)
                .hasMessageContaining("429");
    }

    /** Building a client makes no request. */
    @Test
    void plainHttpToAnotherMachineMustBeAllowed() {
        Veilsearch.Builder builder = rig.builder(URI.create("http://service.invalid"));
        assertThatThrownBy(builder::build).hasMessageContaining("plain HTTP to another machine");
        assertThatCode(builder.connection(ConnectionOptions.defaults().withPlainHttp(true))::build)
                .doesNotThrowAnyException();
    }
}
