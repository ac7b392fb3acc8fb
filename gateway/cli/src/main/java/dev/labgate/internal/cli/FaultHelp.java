package dev.labgate.internal.cli;

import dev.labgate.internal.sim.FaultKind;
import java.util.stream.Stream;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;

/** Ends a subcommand's help with the kinds of fault. */
final class FaultHelp implements IModelTransformer {
  @Override
  public CommandSpec transform(CommandSpec spec) {
    spec.usageMessage()
        .footerHeading("%nFaults, as KIND:DEVICE@TIME or KIND:DEVICE@TIME=SIZE:%n")
        .footer(
            Stream.of(FaultKind.values())
                .map(
                    kind ->
                        "  "
                            + kind.key()
                            + " ".repeat(Math.max(1, 15 - kind.key().length()))
                            + kind.help().replace("%", "%%"))
                .toArray(String[]::new));
    return spec;
  }
}
