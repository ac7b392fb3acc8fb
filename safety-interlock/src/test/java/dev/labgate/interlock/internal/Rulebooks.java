package dev.labgate.interlock.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.labgate.api.Command;
import dev.labgate.api.bench.Bench;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Rulebooks with a rule taken out or put in. */
public final class Rulebooks {
  private Rulebooks() {}

  /** Every rule but the class of this name. */
  public static Rulebook without(String rule) {
    return new Rulebook(
        true,
        rules -> {
          List<Object> rest = new ArrayList<>(rules);
          assertThat(rest.removeIf(each -> each.getClass().getSimpleName().equals(rule)))
              .as("a rule named %s", rule)
              .isTrue();
          return rest;
        });
  }

  /** The class names of the rules for this bench. */
  public static List<String> names(Bench bench) {
    return Rulebook.FULL.rules(new BenchState(bench, true)).stream()
        .map(rule -> rule.getClass().getSimpleName())
        .toList();
  }

  /** With a watch that throws whenever {@code broken} says so, ahead of all others. */
  public static Rulebook withBrokenWatch(BooleanSupplier broken) {
    Watch watch =
        (seconds, findings) -> {
          if (broken.getAsBoolean()) {
            throw new IllegalStateException("bug");
          }
        };
    return new Rulebook(true, rules -> Stream.concat(Stream.of(watch), rules.stream()).toList());
  }

  public static Rulebook withBrokenVeto() {
    VetoRule veto =
        new VetoRule() {
          @Override
          public String name() {
            return "broken";
          }

          @Override
          public Objection check(Output output, Command command) {
            throw new StackOverflowError("bug");
          }
        };
    return new Rulebook(true, rules -> List.of(veto));
  }
}
