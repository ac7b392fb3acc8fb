package dev.labgate.internal.serve;

import dev.labgate.internal.access.Access;
import dev.labgate.internal.files.AtomicFile;
import dev.labgate.internal.http.ApiServer;
import dev.labgate.internal.http.ServedBenches;
import dev.labgate.internal.terminal.CommandFailure;
import dev.labgate.internal.terminal.ExitCode;
import dev.labgate.internal.terminal.Terminal;
import java.io.IOException;
import java.net.BindException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The server of {@code serve}, and how its operator learns the way in. */
public final class ApiListener implements AutoCloseable {
  private final Access access;
  private final boolean tokenIsNew;
  private final Path dataDir;
  private final Path campaignDir;
  private @Nullable ApiServer server;
  private @Nullable Path linkFile;

  /** Commands look for a gateway under this name, and must not find a private simulator. */
  private String linkName = "console";

  public ApiListener(Access access, boolean tokenIsNew, Path dataDir, Path campaignDir) {
    this.access = access;
    this.tokenIsNew = tokenIsNew;
    this.dataDir = dataDir;
    this.campaignDir = campaignDir;
  }

  ApiListener unlisted() {
    linkName = "simulator";
    return this;
  }

  /** The operator's token, to be kept out of the journal. */
  public String secret() {
    return access.secret();
  }

  /** The console's links that gateways without a terminal have left, each with its token. */
  public static List<String> links(Path dataDir) throws IOException {
    List<String> links = new ArrayList<>();
    if (Files.isDirectory(dataDir)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(dataDir, "console-*.link")) {
        for (Path file : files) {
          links.add(Files.readString(file).strip());
        }
      }
    }
    return links;
  }

  /** Listens and says where. Gives {@code url}, {@code port} and any {@code link_file}. */
  public synchronized Map<String, Object> open(ServedBenches benches, Terminal output)
      throws IOException {
    try {
      server =
          ApiServer.start(
              benches,
              access,
              new ApiServer.Folders(dataDir, campaignDir),
              line -> output.warn("labgate: " + line));
    } catch (BindException e) {
      throw new CommandFailure(
          ExitCode.UNREACHABLE, e.getMessage() + "; choose another --port or --listen");
    }
    Map<String, Object> where = new LinkedHashMap<>();
    where.put("url", server.url());
    where.put("port", server.port());
    String console = server.url() + "/";
    // A browser sends no fragment, so the token is in no request line and no proxy's log.
    String link = console + "#token=" + access.secret();
    if (!tokenIsNew) {
      output.say("Console: " + console + " (the operator's token is LABGATE_TOKEN)");
    } else if (output.isTerminal()) {
      output.say("Console: " + link);
    } else {
      linkFile = dataDir.resolve(linkName + "-" + server.port() + ".link");
      AtomicFile.writePrivate(linkFile, link + "\n");
      where.put("link_file", linkFile.toString());
      output.say(
          "Console: " + console + " (a link with the operator's token is in " + linkFile + ")");
    }
    if (access.tls() == null && !access.address().isLoopbackAddress()) {
      output.warn("labgate: without TLS, anyone on the network's path can read the tokens");
    }
    return where;
  }

  @Override
  public synchronized void close() throws IOException {
    if (server != null) {
      server.close();
      server = null;
    }
    if (linkFile != null) {
      Files.deleteIfExists(linkFile);
    }
  }
}
