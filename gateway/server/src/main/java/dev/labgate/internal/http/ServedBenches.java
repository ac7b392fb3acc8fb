package dev.labgate.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.queue.RunQueue;
import dev.labgate.internal.service.BenchService;
import dev.labgate.internal.service.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The benches of one server. A request names one with {@code ?bench=}, unless there is only one.
 */
public final class ServedBenches {
  static final String PARAMETER = "bench";

  /** One bench, as the routes see it. */
  public record Entry(String name, BenchService service, RunQueue queue) {
    /** The snapshot, with the state keys at the top too, and the queue's status. */
    JsonNode state() {
      Snapshot snapshot = service.snapshot();
      ObjectNode json = Json.object();
      snapshot.state().forEachEntry(json::set);
      Json.tree(snapshot).forEachEntry(json::set);
      return json.set("queue", Json.tree(queue.status()));
    }
  }

  private final List<Entry> all;

  public ServedBenches(List<Entry> all) {
    this.all = List.copyOf(all);
  }

  List<Entry> all() {
    return all;
  }

  /** A stop whose name fits no bench stops them all. */
  List<Entry> toStop(ApiRequest call) {
    return matching(call).isEmpty() ? all : matching(call);
  }

  /** The one that the request names, or else all of them. */
  List<Entry> named(ApiRequest call) {
    List<Entry> found = matching(call);
    if (found.isEmpty()) {
      throw new Problem(
          Problem.Code.NOT_FOUND,
          "this gateway has no bench "
              + Names.quote(call.query(PARAMETER).orElse(""))
              + "; it has "
              + names());
    }
    return found;
  }

  /** Never a guess, since a command to the wrong bench would be carried out. */
  Entry one(ApiRequest call) {
    List<Entry> found = named(call);
    if (found.size() > 1) {
      throw new BadInput(
          "this gateway has several benches, so name one of " + names() + " as 'bench'");
    }
    return found.get(0);
  }

  /** Makes one table of routes out of the same table for each bench. */
  List<Route> routes(Function<Entry, List<Route>> ofBench) {
    Map<String, List<Route>> tables = new HashMap<>();
    all.forEach(bench -> tables.put(bench.name(), ofBench.apply(bench)));
    List<Route> first = Objects.requireNonNull(tables.get(all.get(0).name()));
    return IntStream.range(0, first.size())
        .mapToObj(
            i ->
                first
                    .get(i)
                    .handledBy(
                        call ->
                            Objects.requireNonNull(tables.get(one(call).name()))
                                .get(i)
                                .handler()
                                .handle(call)))
        .toList();
  }

  private List<Entry> matching(ApiRequest call) {
    List<String> given =
        call.query().getOrDefault(PARAMETER, List.of()).stream().map(Names::fold).toList();
    return all.stream()
        .filter(bench -> given.isEmpty() || given.contains(Names.fold(bench.name())))
        .toList();
  }

  private String names() {
    return all.stream().map(Entry::name).collect(Collectors.joining(", "));
  }
}
