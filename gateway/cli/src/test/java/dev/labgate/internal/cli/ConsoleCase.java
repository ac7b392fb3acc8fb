package dev.labgate.internal.cli;

import com.microsoft.playwright.BrowserContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.ResourceLock;

/**
 * A browser test. All share one gateway and one browser; each gets a fresh bench and a new profile,
 * and fails on any error in the page or request to another origin. The classes take turns with each
 * other, beside the other tests.
 */
@Execution(ExecutionMode.CONCURRENT)
@ResourceLock("the browser")
@ExtendWith(ConsoleCase.Sharing.class)
abstract class ConsoleCase {
  static ConsoleGateway gateway;
  private static Chromium chromium;

  BrowserContext profile;
  ConsoleTab tab;
  private boolean requestsMayFail;

  @BeforeEach
  void freshTab() throws Exception {
    gateway.tidy();
    profile = chromium.profile();
    tab = new ConsoleTab(profile, gateway.url());
  }

  @AfterEach
  void nothingWentWrongInThePage() {
    profile.close();
    tab.complaints()
        .removeIf(complaint -> requestsMayFail && complaint.startsWith("Failed to load resource"));
    Assertions.assertThat(tab.complaints()).isEmpty();
  }

  /** It lives on until the last test of the module, and should cost those nothing. */
  @AfterAll
  static void slowTheSharedBench() throws Exception {
    gateway.post("simulation/speed", "{\"speed\": 1}");
  }

  void signIn() throws Exception {
    tab.page().navigate(gateway.url() + "/#token=" + ConsoleGateway.TOKEN);
  }

  /** Signs in, if need be, and shows the view at this address. */
  void open(String address) throws Exception {
    if (!tab.page().url().startsWith(gateway.url())) {
      signIn();
      tab.link("History").waitFor();
    }
    tab.page().navigate(gateway.url() + "/#/" + address);
  }

  /** Leaves the shared gateway for another. */
  void signIn(ConsoleGateway other) throws Exception {
    List<String> earlier = tab.complaints();
    tab.page().close();
    tab = new ConsoleTab(profile, other.url());
    tab.complaints().addAll(earlier);
    tab.page().navigate(other.url() + "/#token=" + ConsoleGateway.TOKEN);
  }

  /** The browser logs each failed request as an error, also one that a test has arranged. */
  void forgiveFailedRequests() {
    requestsMayFail = true;
  }

  /** Starts both for the first class that runs, and ends them after the last. */
  static final class Sharing implements BeforeAllCallback {
    @Override
    public void beforeAll(ExtensionContext context) throws Exception {
      if (gateway != null) {
        return;
      }
      ExtensionContext.Store store = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
      Path dir = Files.createTempDirectory("console");
      gateway = ConsoleGateway.reference(dir);
      store.put(ConsoleGateway.class, (AutoCloseable) () -> end(dir));
      chromium = new Chromium();
      store.put(Chromium.class, chromium);
    }

    private static void end(Path dir) throws Exception {
      gateway.kill();
      try (Stream<Path> files = Files.walk(dir)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
