package dev.labgate.internal.http;

import dev.labgate.api.Clock;
import dev.labgate.internal.access.AcceptedTokens;
import dev.labgate.internal.access.Access;
import dev.labgate.internal.access.Tls;
import dev.labgate.internal.access.TokenFile;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.files.Sha256;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.HandlerType;
import io.javalin.http.NotFoundResponse;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The HTTP API and the console of a gateway's benches, listening. */
public final class ApiServer implements AutoCloseable {
  private static final int THREADS = 16;

  /** Small, or the kernel would keep minutes of old states for a stalled reader. */
  private static final int SEND_BUFFER_BYTES = 32 << 10;

  private static final List<HandlerType> METHODS =
      List.of(
          HandlerType.GET,
          HandlerType.HEAD,
          HandlerType.POST,
          HandlerType.PUT,
          HandlerType.PATCH,
          HandlerType.DELETE,
          HandlerType.OPTIONS);

  /** Where the journal and the tokens are, and where campaigns are looked for. */
  public record Folders(Path data, Path campaigns) {}

  private final Access access;
  private final ServerLimits limits;
  private final AcceptedTokens acceptedTokens;
  private final List<EventStreams> streams = new ArrayList<>();
  private final Connections connections;
  private final Dispatcher dispatcher;
  private final List<Route> routes = new ArrayList<>();
  private final Javalin javalin;

  /**
   * Listens, until closed.
   *
   * @param warnings lines for the gateway's log; they never hold a token
   * @throws BindException if the address cannot be had
   */
  public static ApiServer start(
      ServedBenches benches, Access access, Folders folders, Consumer<String> warnings)
      throws IOException {
    return new ApiServer(
        benches, access, folders, warnings, ServerLimits.STANDARD, System::nanoTime);
  }

  ApiServer(
      ServedBenches benches,
      Access access,
      Folders folders,
      Consumer<String> warnings,
      ServerLimits limits,
      Clock clock)
      throws IOException {
    this.access = access;
    this.limits = limits;
    acceptedTokens =
        new AcceptedTokens(access.secret(), new TokenFile(folders.data())::read, warnings);
    connections = new Connections(limits.connections());
    dispatcher =
        new Dispatcher(
            benches,
            new RequestGuard(access, acceptedTokens, limits, clock),
            limits,
            connections,
            clock,
            warnings);
    routes.addAll(new GatewayRoutes(benches).routes());
    routes.addAll(benches.routes(bench -> liveRoutes(bench, folders.data(), warnings)));
    routes.addAll(benches.routes(bench -> new QueueRoutes(bench).routes()));
    // The journal is shared, and a rerun takes its bench from there.
    routes.addAll(
        new HistoryRoutes(
                benches.all().get(0).service(), folders.data(), folders.campaigns(), limits)
            .routes());
    routes.addAll(new Assets().routes());
    javalin = Javalin.create(this::configure);
    try {
      javalin.start();
    } catch (JavalinException e) {
      close();
      Throwable root = e;
      while (root.getCause() != null) {
        root = root.getCause();
      }
      throw new BindException(
          "cannot listen on " + access.url(access.port()) + ": " + root.getMessage());
    }
  }

  public int port() {
    return javalin.port();
  }

  /** Without a final slash. */
  public String url() {
    return access.url(port());
  }

  List<Route> routes() {
    return List.copyOf(routes);
  }

  private List<Route> liveRoutes(
      ServedBenches.Entry bench, Path dataDir, Consumer<String> warnings) {
    try {
      SentKeys sentKeys =
          bench.service().snapshot().stage().equals("simulation")
              ? null
              : new SentKeys(
                  dataDir.resolve("dose-keys").resolve(Sha256.of(Names.fold(bench.name()))));
      EventStreams own = new EventStreams(bench, acceptedTokens, limits, warnings);
      streams.add(own);
      return new LiveRoutes(bench, own, sentKeys).routes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void configure(JavalinConfig config) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.http.compressionStrategy = CompressionStrategy.NONE;
    QueuedThreadPool threads = new QueuedThreadPool(THREADS, 4);
    threads.setName("labgate-http");
    threads.setDaemon(true);
    threads.setStopTimeout(1000);
    config.jetty.threadPool = threads;
    // Javalin's default server shortens every time-out when its threads are all busy.
    config.unsafe.jettyInternal.server = new Server(threads);
    config.jetty.modifyServer(server -> server.setErrorHandler(new JettyErrors()));
    config.jetty.addConnector(this::connector);
    routes.stream()
        .map(Route::path)
        .distinct()
        .flatMap(this::everyMethod)
        .forEach(
            route ->
                config.routes.addHttpHandler(
                    route.method(),
                    route.path(),
                    context -> context.future(() -> dispatcher.serve(route, context))));
    config.routes.exception(
        NotFoundResponse.class,
        (unknownMethod, context) ->
            context
                .status(405)
                .header("Connection", "close")
                .contentType(ApiResponse.JSON)
                .result(Json.bytes(wrongMethod("GET or POST").json())));
  }

  /** So that a wrong method goes through the gate too, and gets the API's own error. */
  private Stream<Route> everyMethod(String path) {
    List<Route> own = routes.stream().filter(route -> route.path().equals(path)).toList();
    String allowed =
        own.stream().map(route -> route.method().name()).collect(Collectors.joining(", "));
    Route.Handler refusal =
        path.equals(Assets.ANY_FILE)
            ? call -> Assets.nothingAt(call.path("file")).reply()
            : call -> wrongMethod(allowed).reply().with("Allow", allowed);
    return METHODS.stream()
        .map(
            method ->
                own.stream()
                    .filter(route -> route.method().equals(method))
                    .findFirst()
                    .orElse(
                        new Route(
                            method,
                            path,
                            null,
                            Route.Lane.INSTANT,
                            method.equals(HandlerType.HEAD) && own.get(0).role() == null
                                ? own.get(0).handler()
                                : refusal)));
  }

  private static Problem wrongMethod(String allowed) {
    return new Problem(Problem.Code.METHOD_NOT_ALLOWED, "this path takes " + allowed);
  }

  private ServerConnector connector(Server server, HttpConfiguration http) {
    Tls tls = access.tls();
    ServerConnector connector;
    if (tls == null) {
      connector = new ServerConnector(server, 1, 1, new HttpConnectionFactory(http));
    } else {
      SslContextFactory.Server ssl = new SslContextFactory.Server();
      ssl.setSslContext(tls.context());
      ssl.setIncludeProtocols("TLSv1.3", "TLSv1.2");
      ssl.setRenegotiationAllowed(false);
      http.addCustomizer(new SecureRequestCustomizer(false)); // The gate checks the host.
      connector =
          new ServerConnector(
              server,
              1,
              1,
              new SslConnectionFactory(ssl, "http/1.1"),
              new HttpConnectionFactory(http));
    }
    connector.setHost(access.address().getHostAddress());
    connector.setPort(access.port());
    connector.setIdleTimeout(limits.patience().toMillis());
    connector.setAcceptQueueSize(1024);
    connector.setAcceptedSendBufferSize(SEND_BUFFER_BYTES);
    connector.addEventListener(connections);
    return connector;
  }

  @Override
  public void close() {
    streams.forEach(EventStreams::close);
    dispatcher.close();
    javalin.stop();
    acceptedTokens.close();
  }
}
