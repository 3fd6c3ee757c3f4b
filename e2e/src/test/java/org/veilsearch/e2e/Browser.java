package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.stream.Collectors;
import org.openqa.selenium.By;
import org.openqa.selenium.ElementNotInteractableException;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;
import org.veilsearch.testing.Programs;
import org.veilsearch.testing.Rig;

/** Headless Chromium, driven as a user would. Each step waits until the page is ready for it. */
final class Browser implements AutoCloseable {
    private static final String AXE_RUN = """
            const done = arguments[0];
            axe.run({ resultTypes: ["violations"] }).then(({ violations }) =>
              done(violations.map(({ id, impact, nodes }) => `${impact} ${id} at ${nodes.map((node) => node.target)}`)));
            """;

    final ChromeDriver driver;

    private final Path downloads;

    Browser(Path downloads) throws IOException {
        this.downloads = Files.createDirectories(downloads);
        ChromeOptions options = new ChromeOptions()
                .setBinary(Programs.require("chromium").toFile())
                .addArguments(
                        "--headless=new",
                        "--disable-dev-shm-usage",
                        "--disable-background-networking",
                        "--window-size=1400,1000")
                .addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
                .setExperimentalOption(
                        "prefs",
                        Map.of(
                                "download.default_directory",
                                downloads.toString(),
                                "profile.default_content_setting_values.automatic_downloads",
                                1));
        if (System.getProperty("user.name").equals("root")) {
            // Chromium does not start as root otherwise.
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Programs.require("chromedriver").toFile())
                        .build(),
                options);
    }

    /** Loads an address in a new tab, which has no token, no history and the usual size. */
    void openAnew(String address) {
        String old = driver.getWindowHandle();
        String fresh = driver.switchTo().newWindow(WindowType.TAB).getWindowHandle();
        driver.switchTo().window(old).close();
        driver.switchTo().window(fresh).get(address);
    }

    void becomeADarkPhone() {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 360, "height", 740, "deviceScaleFactor", 1, "mobile", true));
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
    }

    WebElement find(String selector) {
        until(selector, () -> now(selector).isDisplayed());
        return now(selector);
    }

    void type(String selector, CharSequence... keys) {
        find(selector).sendKeys(keys);
    }

    void retype(String selector, CharSequence... keys) {
        find(selector).clear();
        type(selector, keys);
    }

    void click(String selector) {
        until("a click on " + selector, () -> {
            now(selector).click();
            return true;
        });
    }

    void see(String selector, String text) {
        until(text + " in " + selector, () -> now(selector).getText().contains(text));
    }

    void seeNo(String selector) {
        until(
                "no " + selector,
                () -> driver.findElements(By.cssSelector(selector)).stream().noneMatch(WebElement::isDisplayed));
    }

    List<String> texts(String selector) {
        return driver.findElements(By.cssSelector(selector)).stream()
                .map(WebElement::getText)
                .toList();
    }

    void pick(String selector, List<Path> files) {
        now(selector).sendKeys(files.stream().map(Path::toString).collect(Collectors.joining("\n")));
    }

    /** Drags a file or a folder from the desktop onto the page. */
    void drop(Path path) {
        Map<String, Object> data =
                Map.of("items", List.of(), "files", List.of(path.toString()), "dragOperationsMask", 1);
        for (String type : List.of("dragEnter", "dragOver", "drop")) {
            driver.executeCdpCommand("Input.dispatchDragEvent", Map.of("type", type, "x", 300, "y", 300, "data", data));
        }
    }

    /** Clicks, and returns the file that this downloads. */
    Path download(String selector) {
        List<Path> before = finishedDownloads();
        click(selector);
        until("a download", () -> finishedDownloads().size() > before.size());
        return finishedDownloads().stream()
                .filter(file -> !before.contains(file))
                .findFirst()
                .orElseThrow();
    }

    /** What axe-core finds wrong with the page as it now is, however slight. */
    List<?> accessibilityFaults() throws IOException {
        if (Boolean.FALSE.equals(driver.executeScript("return 'axe' in window"))) {
            try (InputStream axe = Browser.class.getResourceAsStream("/axe.min.js")) {
                driver.executeScript(new String(axe.readAllBytes(), UTF_8));
            }
        }
        return (List<?>) driver.executeAsyncScript(AXE_RUN);
    }

    /** The scripts' errors and the violations of the page's policy since the last call. A refused request is neither. */
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .filter(message -> !message.contains("Failed to load resource"))
                .toList();
    }

    void until(String expected, BooleanSupplier condition) {
        for (long start = System.nanoTime(); System.nanoTime() - start < 60e9; UncheckedWaits.sleep(25)) {
            try {
                if (condition.getAsBoolean()) {
                    return;
                }
            } catch (NoSuchElementException
                    | StaleElementReferenceException
                    | ElementNotInteractableException
                    | UncheckedIOException e) {
                // The page is still changing.
            }
        }
        throw new AssertionError("Expected " + expected + ", but the page shows: "
                + now("body").getText().replace('\n', '|'));
    }

    @Override
    public void close() {
        driver.quit();
    }

    private WebElement now(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    private List<Path> finishedDownloads() {
        return Rig.files(downloads).stream()
                .filter(file -> !file.getFileName().toString().matches("\\.org\\.chromium.*|.*\\.crdownload")
                        && file.toFile().length() > 0)
                .toList();
    }
}
