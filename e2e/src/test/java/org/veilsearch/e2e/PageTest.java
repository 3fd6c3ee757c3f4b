package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;
import org.veilsearch.testing.Programs;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** The search page, in real Chromium. */
class PageTest extends WithRig {
    private static final String TOKEN = "gateway-token-of-the-tests";
    private static final String HOSTILE_NAME = "<img src=x onerror=document.title='run'>\"&amp;.txt";
    private static final String HOSTILE_SUBJECT = "<script>document.title='run'</script><b>Turbine</b>";

    private static Shell user;
    private static Shell.Server gateway;

    private ChromeDriver browser;

    @BeforeAll
    static void startGateway(@TempDir Path home) {
        user = new Shell(home, rig.tap.address()).with("VEILSEARCH_GATEWAY_TOKEN", TOKEN);
        user.succeed("keygen");
        gateway = user.start("gateway", "--port", 0);
    }

    @AfterAll
    static void stopGateway() {
        gateway.close();
    }

    @BeforeEach
    void openBrowser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Programs.require("chromium").toFile())
                .addArguments(
                        "--headless=new",
                        "--disable-dev-shm-usage",
                        "--disable-background-networking",
                        "--window-size=1200,900")
                .addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
                .setExperimentalOption(
                        "prefs",
                        Map.of(
                                "download.default_directory",
                                folder.resolve("downloads").toString()));
        if (System.getProperty("user.name").equals("root")) {
            // Chromium does not start as root otherwise.
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Programs.require("chromedriver").toFile())
                        .build(),
                options);
    }

    @AfterEach
    void closeBrowser() {
        if (browser != null) {
            browser.quit();
        }
    }

    @Test
    void aUserUploadsSearchesReadsAndDeletes() throws IOException {
        browser.get(gateway.address().toString());
        type("#token", "wrong", Keys.ENTER);
        see("#notice", "not this gateway's token");
        type("#token", TOKEN, Keys.ENTER);
        click("#first");
        type("#name", "no good", Keys.ENTER);
        see("#create-problem", "cannot name a collection");
        find("#name").clear();
        type("#name", "cases", Keys.ENTER);
        see("#empty", "This collection is empty");
        browser.manage().logs().get(LogType.BROWSER);

        Path hostile = write(HOSTILE_NAME, "The turbine <i>inspection</i> is due");
        Path mail = write(
                "mail.eml",
                "From: Fictional <a@example.org>\nDate: 1 Jan 2024 10:00 +0000\nSubject: " + HOSTILE_SUBJECT
                        + "\n\nturbine blades\n");
        browser.findElement(By.id("files")).sendKeys(hostile + "\n" + mail);
        see("#summary", "2 documents");
        see("#uploads", HOSTILE_NAME);

        type("#query", "turb");
        see("#words", "turbine");
        type("#query", Keys.ARROW_DOWN, Keys.ENTER);
        see("#summary", "2 hits, best first");
        see("#seen", "While you typed");
        click("#sort option[value=newest]");
        see("#summary", "2 hits, newest first");
        see("#hits li:first-child button", HOSTILE_NAME);
        see("#hits li:last-child button", HOSTILE_SUBJECT);
        see("#hits li:first-child .snippet", "<i>inspection</i>");
        see("#hits mark", "turbine");
        see("#seen", "The gateway, in its own sealed copy");
        assertThat(find("#seen").getText()).contains("GET /cases/manifest").doesNotContain("POST");
        chooseOrdersAndTakeAdvice();

        type("#hits li:first-child button", Keys.ENTER);
        see("#text", "The turbine <i>inspection</i> is due");
        see("#reader-title", HOSTILE_NAME);
        assertThat(browser.findElements(By.cssSelector("main img, main script, main b, main i, dialog img, dialog i")))
                .isEmpty();
        assertThat(browser.getTitle()).isEqualTo("Veilsearch");
        click("#download");
        until(() -> Files.isDirectory(folder.resolve("downloads"))
                && Rig.files(folder.resolve("downloads")).stream()
                        .anyMatch(file -> file.toString().endsWith(".txt")));
        assertThat(Rig.files(folder.resolve("downloads")).iterator().next()).hasSameBinaryContentAs(hostile);
        click("#delete");
        click("#confirm-delete");
        see("#summary", "1 hit");
        assertThat(user.find("cases", "turbine")).containsExactly("mail.eml");
        assertThat(browser.manage().logs().get(LogType.BROWSER).getAll())
                .as("errors, and violations of the policy")
                .noneMatch(entry -> entry.getLevel().equals(Level.SEVERE));

        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 360, "height", 740, "deviceScaleFactor", 1, "mobile", true));
        assertThat(browser.executeScript("return document.documentElement.scrollWidth"))
                .isEqualTo(360L);
        type("#query", " \"open", Keys.ENTER);
        see("#empty", "this quote is never closed");
        assertThat(find("#seen").getText()).doesNotContain("manifest");

        searchAnInbox();

        browseAMailbox();
        browser.get(gateway.address() + "/docs");
        see("#swagger-ui", "/api/collections");
    }

    /** Ends as it starts, with the hits for "turbine", newest first. */
    private void chooseOrdersAndTakeAdvice() {
        click("#sort option[value=oldest]");
        see("#summary", "2 hits, oldest first");
        see("#hits li:first-child button", HOSTILE_SUBJECT);
        search("turbine or blades");
        see("#advice", "OR");
        click("#sort option[value=newest]");
        click("#any");
        search("which blade?");
        see("#summary", "1 hit, newest first");
        click("#any");
        search("turbinne -\"<img src=y>\"");
        see("#advice button", "turbine -\"<img src=y>\"");
        assertThat(browser.findElements(By.cssSelector("main img"))).isEmpty();

        CompletableFuture<Void> seenWaiting = new CompletableFuture<>();
        rig.tap.beforeNext("GET manifest", seenWaiting::join);
        try {
            click("#advice button");
            see("#waiting", "Waiting for the server");
            assertThat(browser.findElements(By.cssSelector("#hits li"))).isEmpty();
        } finally {
            seenWaiting.complete(null);
        }
        see("#summary", "2 hits, newest first");
        assertThat(browser.findElement(By.id("waiting")).isDisplayed()).isFalse();
        search("turbine");
        until(() -> "false".equals(browser.findElement(By.id("hits")).getDomAttribute("aria-busy")));
    }

    private void searchAnInbox() throws IOException {
        user.succeed("create", "tips", "--scheme", "peks");
        user.succeed("add", "tips", write("tip.txt", "ledger"));
        browser.navigate().refresh();
        click("#collection option[value=tips]");
        search("ledger");
        see("#seen", "The server, in the encrypted index");
        assertThat(browser.findElement(By.id("any")).isDisplayed()).isFalse();
        assertThat(browser.findElements(By.cssSelector("#sort option")))
                .extracting(option -> option.getDomProperty("value"))
                .containsExactly("newest", "oldest");
    }

    private void browseAMailbox() throws IOException {
        browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        user.succeed("create", "mail");
        user.succeed(
                "add",
                "mail",
                "--field",
                "custodian=Ann",
                write(
                        "box.mbox",
                        IntStream.range(0, 25)
                                .mapToObj(i ->
                                        "From x Mon Jan  1 10:00:00 2024\nFrom: %s@example.org\nDate: %d %s 2024 10:00 +0000\nSubject: Fictional %d\n\ngas\n\n"
                                                .formatted(i < 20 ? "ann" : "bo", i + 1, i % 2 == 0 ? "Jan" : "Mar", i))
                                .collect(Collectors.joining())));
        browser.navigate().refresh();
        click("#collection option[value=mail]");
        search("gas");
        see("#hits", "from bo@example.org");
        for (String page : List.of("Page 2", "Page 3")) {
            click("#next");
            see("#page", page);
        }
        click("#hits button");
        see("#text", "gas");
        browser.navigate().refresh();
        see("#text", "gas");
        browser.navigate().back();
        until(() -> !browser.findElement(By.id("reader")).isDisplayed());
        browser.navigate().back();
        see("#page", "Page 2");
        assertThat(find("#query").getDomProperty("value")).isEqualTo("gas");

        click("#senders li:last-child button");
        see("#summary", "5 hits");
        click("#months button:last-child");
        see("#summary", "2 hits");
        click("#field option[value=custodian]");
        see("#values", "Ann");
        click("#active button");
        see("#summary", "12 hits");

        Path note = write("note.txt", "A fictional note");
        for (String outcome : List.of("Stored", "Already stored")) {
            browser.findElement(By.id("files")).sendKeys(note.toString());
            see("#uploads", outcome);
        }
        click("#dismiss");
        assertThat(browser.findElement(By.id("upload-list")).isDisplayed()).isFalse();

        rig.tap.refuse(1000, 500, "");
        browser.navigate().refresh();
        find("#retry");
        rig.tap.reset();
        click("#retry");
        see("#summary", "12 hits");
        assertThat(browser.findElement(By.id("notice")).isDisplayed()).isFalse();
        click("#sign-out");
        find("#token");
        assertThat(browser.getCurrentUrl()).doesNotContain("gas");
    }

    private void search(String query) {
        find("#query").clear();
        type("#query", query, Keys.ENTER);
    }

    private WebElement find(String selector) {
        until(() -> browser.findElement(By.cssSelector(selector)).isDisplayed());
        return browser.findElement(By.cssSelector(selector));
    }

    private void type(String selector, CharSequence... keys) {
        find(selector).sendKeys(keys);
    }

    private void click(String selector) {
        find(selector).click();
    }

    private void see(String selector, String text) {
        until(() -> browser.findElement(By.cssSelector(selector)).getText().contains(text));
    }

    private void until(BooleanSupplier condition) {
        for (int attempt = 0; attempt < 600; attempt++) {
            try {
                if (condition.getAsBoolean()) {
                    return;
                }
            } catch (NoSuchElementException | StaleElementReferenceException | UncheckedIOException e) {
                // The page is still changing.
            }
            UncheckedWaits.sleep(50);
        }
        throw new AssertionError("The page never got there, and shows: "
                + browser.findElement(By.tagName("body")).getText());
    }
}
