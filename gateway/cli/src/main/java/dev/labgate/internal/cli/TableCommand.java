package dev.labgate.internal.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Names;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.catalog.RunCatalog;
import dev.labgate.internal.journal.catalog.RunTable;
import dev.labgate.internal.terminal.ExitCode;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "table",
    sortOptions = false,
    description = "One row for each run, with its sample, parameters, results and tags.")
final class TableCommand extends Subcommand {
  @Option(names = "--format", paramLabel = "F", description = "text (default) or csv.")
  String format = "text";

  @Mixin RunFilterOptions wanted = new RunFilterOptions();

  @Override
  int run() throws IOException {
    boolean csv = Names.choose("format", format, List.of("text", "csv")).equals("csv");
    if (csv && output().isJson()) {
      throw new BadInput("standard output holds one table, so give --json or --format csv");
    }
    try (Journal journal = Journal.read(dataDir())) {
      RunTable table = new RunCatalog().table(journal, wanted.filter(this), wanted.last);
      if (csv) {
        Writer out =
            new BufferedWriter(new OutputStreamWriter(output().data(), StandardCharsets.UTF_8));
        table.writeCsv(out);
        out.flush();
        if (output().data().checkError()) {
          return ExitCode.MISSED;
        }
      } else if (output().isJson()) {
        ObjectNode json = table.header();
        json.putArray("items").addAll(table.runs().stream().map(table::row).toList());
        output().json(json);
      } else {
        RunsCommand.print(table.brief(), journal, output());
      }
      return RunsCommand.exitCode(table.runs(), output());
    }
  }
}
