package dev.labgate.internal.terminal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectWriter;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.report.Text;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * All that a subcommand prints. Text is made harmless to a terminal on its way out. With {@code
 * --json}, standard output gets one document and the text goes to standard error.
 */
public final class Terminal {
  private static final String ERASE_LINE = "\r\033[K";
  private static final String WRAP_OFF = "\033[?7l";
  private static final String WRAP_ON = "\033[?7h";

  private static final PrintStream NOWHERE =
      new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);

  /** For work that nobody is to hear of. */
  public static final Terminal SILENT = new Terminal(NOWHERE, NOWHERE, false, false);

  private final PrintStream out;
  private final PrintStream text;
  private final PrintStream err;
  private final boolean json;
  private final boolean terminal;
  private final AtomicBoolean documentPrinted = new AtomicBoolean();
  private final AtomicBoolean progressShown = new AtomicBoolean();

  public Terminal(PrintStream out, PrintStream err, boolean json, boolean terminal) {
    this.out = out;
    this.text = json ? err : out;
    this.err = err;
    this.json = json;
    this.terminal = terminal;
  }

  /** All on standard error, and with no questions: a program is at both ends. */
  public Terminal aside() {
    return new Terminal(err, err, json, false);
  }

  public boolean isJson() {
    return json;
  }

  /** Whether a person is at both ends, to see a progress line and to answer a question. */
  public boolean isTerminal() {
    return terminal;
  }

  /** One line for a person to read. */
  public void say(String line) {
    print(text, line);
  }

  /** One line on standard error. */
  public void warn(String line) {
    print(err, line);
  }

  /** A line that the next one replaces. Shown only on a terminal. */
  public void progress(String line) {
    if (terminal) {
      progressShown.set(true);
      text.print(ERASE_LINE + WRAP_OFF + Text.line(line) + WRAP_ON);
      text.flush();
    }
  }

  /** Standard output itself, for data whose writer has made it harmless. */
  public PrintStream data() {
    return out;
  }

  /** Prints the result, if {@code --json} was given and none has been printed. */
  public void json(Object document) {
    if (json && documentPrinted.compareAndSet(false, true)) {
      try {
        ObjectWriter writer =
            Json.MAPPER.writerWithDefaultPrettyPrinter().with(JsonWriteFeature.ESCAPE_NON_ASCII);
        out.print(writer.writeValueAsString(document) + "\n");
        out.flush();
      } catch (JsonProcessingException e) {
        documentPrinted.set(false);
        throw new IllegalArgumentException("the result has no JSON form", e);
      }
    }
  }

  private void print(PrintStream stream, String line) {
    if (progressShown.getAndSet(false)) {
      text.print(ERASE_LINE);
      text.flush();
    }
    stream.print(Text.line(line) + "\n");
    stream.flush();
  }
}
