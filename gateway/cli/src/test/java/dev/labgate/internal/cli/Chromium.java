package dev.labgate.internal.cli;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The system's Chromium, driven through the system's Node.js. Nothing is downloaded. The headless
 * shell comes first, since it builds no window for each profile.
 */
final class Chromium implements AutoCloseable {
  private static final int PATIENCE_MS = Integer.getInteger("console.patienceMs", 60_000);

  private final Playwright playwright;
  private final Browser browser;

  Chromium() {
    PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MS);
    playwright =
        Playwright.create(
            new Playwright.CreateOptions()
                .setEnv(
                    Map.of(
                        "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
                        "1",
                        "PLAYWRIGHT_NODEJS_PATH",
                        onPath("node", "nodejs").toString())));
    browser =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions()
                    .setExecutablePath(
                        onPath(
                            "chromium-headless-shell",
                            "chromium",
                            "chromium-browser",
                            "google-chrome"))
                    .setArgs(
                        List.of(
                            "--disable-gpu",
                            "--disable-quic",
                            "--no-first-run",
                            "--disable-background-networking",
                            "--disable-component-update",
                            "--disable-sync")));
  }

  /** As a browser that has never seen the gateway, with a touch screen. */
  BrowserContext profile() {
    BrowserContext context =
        browser.newContext(
            new Browser.NewContextOptions().setViewportSize(1440, 900).setHasTouch(true));
    context.setDefaultTimeout(PATIENCE_MS);
    return context;
  }

  static Path onPath(String... names) {
    for (String name : names) {
      for (String folder : System.getenv("PATH").split(File.pathSeparator, -1)) {
        if (Files.isExecutable(Path.of(folder, name))) {
          return Path.of(folder, name);
        }
      }
    }
    throw new AssertionError("the browser tests need " + names[0] + " on PATH");
  }

  @Override
  public void close() {
    browser.close();
    playwright.close();
  }
}
