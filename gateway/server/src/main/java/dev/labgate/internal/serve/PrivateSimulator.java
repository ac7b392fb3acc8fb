package dev.labgate.internal.serve;

import dev.labgate.internal.access.Access;
import dev.labgate.internal.access.Token;
import dev.labgate.internal.client.GatewayClient;
import dev.labgate.internal.files.Stage;
import dev.labgate.internal.run.RunContext;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A served simulator inside another command. It starts when it is first asked for. */
public final class PrivateSimulator implements AutoCloseable {
  private static final double TOP_SPEED = 1000;
  private static final long ENDING_S = 30;

  private final ServeProcess process;
  private final String token = Token.newSecret();
  private @Nullable CompletableFuture<Integer> ended;

  /** Refuses a recipe that does not suit the bench. */
  public PrivateSimulator(RunContext context, long seed, List<String> recipes) {
    Access access = new Access(InetAddress.getLoopbackAddress(), 0, null, false, List.of(), token);
    process =
        new ServeProcess(
            List.of(context),
            new ServeOptions(
                Stage.SIMULATION, seed, TOP_SPEED, List.of(), recipes, List.of(), true),
            new ApiListener(access, true, context.dataDir(), context.dataDir().resolve("campaigns"))
                .unlisted());
  }

  public synchronized GatewayClient client() {
    if (ended == null) {
      ended = ServeProcess.inBackground("serve", process::untilSignalled);
    }
    return new GatewayClient(process.url().join(), token, null);
  }

  @Override
  public synchronized void close() {
    if (ended != null) {
      process.end();
      BoundedWait.within(ENDING_S, ended);
    }
  }
}
