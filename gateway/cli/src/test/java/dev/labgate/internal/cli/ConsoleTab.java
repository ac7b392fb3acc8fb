package dev.labgate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The console in one tab. Things are found by their roles and names, as a person finds them. */
final class ConsoleTab {
  private static final String SHOTS = System.getProperty("console.shots");

  /**
   * What is wrong with the layout: sideways scrolling, a small target, a squeezed text or a covered
   * stop.
   */
  private static final String LAYOUT_FAULTS =
      """
      () => {
        const faults = [];
        for (const box of document.querySelectorAll('#top, #banners, #view, #sheet')) {
          if (box.scrollWidth > box.clientWidth + 1) faults.push(`#${box.id} overflows`);
        }
        for (const target of document.querySelectorAll('button, input, select, nav a, a.button')) {
          const { width, height } = target.getBoundingClientRect();
          if (width && Math.min(width, height) < 48) faults.push(`small: ${target.outerHTML}`);
        }
        for (const text of document.querySelectorAll('p, dd')) {
          const { width, height } = text.getBoundingClientRect();
          if (width && width < 110 && height > 80) faults.push(`squeezed: ${text.textContent}`);
        }
        const stop = document.getElementById('stop');
        const { x, y, width, height } = stop.getBoundingClientRect();
        const uppermost = document.elementFromPoint(x + width / 2, y + height / 2);
        if (!stop.hidden && !stop.contains(uppermost)) faults.push('the stop is covered');
        return faults;
      }
      """;

  private final Page page;
  private final List<String> complaints = new ArrayList<>();

  ConsoleTab(BrowserContext profile, String origin) {
    page = profile.newPage();
    page.onPageError(complaints::add);
    page.onDialog(dialog -> complaints.add("a dialog: " + dialog.message()));
    page.onConsoleMessage(
        message -> {
          if (message.type().equals("error")) {
            complaints.add(message.text() + " at " + message.location());
          }
        });
    page.onRequest(
        request -> {
          if (!request.url().replaceFirst("^blob:", "").startsWith(origin + "/")) {
            complaints.add("a request to " + request.url());
          }
        });
  }

  Page page() {
    return page;
  }

  /** Script errors, errors in the browser's log, and requests to any other origin. */
  List<String> complaints() {
    return complaints;
  }

  /** A panel or a banner. */
  Locator region(String name) {
    return page.getByRole(AriaRole.REGION, new Page.GetByRoleOptions().setName(name)).first();
  }

  Locator button(String name) {
    return named(AriaRole.BUTTON, name);
  }

  Locator link(String name) {
    return named(AriaRole.LINK, name);
  }

  Locator field(String label) {
    return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
  }

  Locator sheet() {
    return page.getByRole(AriaRole.DIALOG);
  }

  /** The large number of a quantity. */
  Locator number(String key) {
    return page.locator(".trend." + key + " .number b");
  }

  /** Two taps on one spot, whatever is there by the second. */
  void doubleTap(Locator element) {
    element.tap(new Locator.TapOptions().setTrial(true));
    BoundingBox box = element.boundingBox();
    for (int i = 0; i < 2; i++) {
      page.touchscreen().tap(box.x + box.width / 2, box.y + box.height / 2);
    }
  }

  /** Presses Tab until the element has the focus. */
  void tabTo(Locator element) {
    for (int i = 0; i < 60; i++) {
      if ((boolean) element.evaluate("e => e === document.activeElement")) {
        return;
      }
      page.keyboard().press("Tab");
    }
    throw new AssertionError("Tab never reaches " + element);
  }

  /**
   * Checks the layout on a phone, a tablet both ways up, and at a desk; -Dconsole.shots=DIR keeps
   * each.
   */
  void inspect(String view) {
    for (int[] size : new int[][] {{375, 812}, {820, 1180}, {1024, 768}, {1440, 900}}) {
      page.setViewportSize(size[0], size[1]);
      if (SHOTS != null && view.matches(System.getProperty("console.views", ".*"))) {
        page.waitForTimeout(300);
        page.screenshot(
            new Page.ScreenshotOptions().setPath(Path.of(SHOTS, view + "-" + size[0] + ".png")));
      }
      assertThat((List<?>) page.evaluate(LAYOUT_FAULTS)).as("%s at %s", view, size[0]).isEmpty();
    }
  }

  private Locator named(AriaRole role, String name) {
    return page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
  }
}
