package dev.labgate.internal.http;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.labgate.internal.service.BenchService;
import dev.labgate.internal.service.Caller;
import dev.labgate.internal.service.CommandResult;
import dev.labgate.internal.service.FeedEvent;
import dev.labgate.internal.service.Health;
import dev.labgate.internal.service.RecentData;
import dev.labgate.internal.service.RunChoices;
import dev.labgate.internal.service.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** A station that notes each operation, and does what a test tells it to. */
final class Puppet {
  record Done(String operation, List<Object> arguments) {
    Caller by() {
      return (Caller) arguments.get(arguments.size() - 1);
    }
  }

  final List<Done> done = new CopyOnWriteArrayList<>();
  final Map<String, Callable<Object>> answers = new ConcurrentHashMap<>();
  final BenchService service =
      (BenchService)
          Proxy.newProxyInstance(
              BenchService.class.getClassLoader(),
              new Class<?>[] {BenchService.class},
              (self, method, arguments) -> call(method, arguments));

  private final AtomicLong seq = new AtomicLong();
  private volatile Consumer<FeedEvent> listener;

  Puppet(String stage) {
    Snapshot snapshot =
        read(
            """
            {"bench": "b", "stage": "%s", "state": {"temperature_c": 25.5, "ph": null, "stir_rpm": 0,
             "valve": "closed", "alarm": false}}"""
                .formatted(stage),
            Snapshot.class);
    answers.put("snapshot", () -> snapshot);
    answers.put("health", () -> read("{\"healthy\": true}", Health.class));
    answers.put("menu", () -> read("{\"agents\": [], \"prompts\": []}", RunChoices.class));
    answers.put("recent", () -> new RecentData(List.of(), List.of()));
    answers.put("metrics", () -> "up 1\n");
    answers.put("check", () -> CommandResult.of("permitted", ""));
    answers.put("send", () -> CommandResult.of("confirmed", "number " + count("send")));
    answers.put("acknowledge", List::of);
    List.of("start", "resume", "rerun", "rehearse")
        .forEach(name -> answers.put(name, () -> "new-run"));
  }

  static <T> T read(String json, Class<T> type) {
    try {
      return JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .build()
          .readValue(json, type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  long count(String operation) {
    return done.stream().filter(one -> one.operation().equals(operation)).count();
  }

  void tell(String text) {
    listener.accept(new FeedEvent(seq.incrementAndGet(), 0, "", "note", "", text, null));
  }

  @SuppressWarnings("unchecked")
  private Object call(Method method, Object[] arguments) throws Exception {
    if (method.getName().equals("subscribe")) {
      listener = (Consumer<FeedEvent>) arguments[1];
      return (BenchService.Subscription) () -> {};
    } else if (arguments != null && !method.getName().equals("recent")) {
      done.add(new Done(method.getName(), Arrays.asList(arguments)));
    }
    return answers.getOrDefault(method.getName(), () -> null).call();
  }
}
