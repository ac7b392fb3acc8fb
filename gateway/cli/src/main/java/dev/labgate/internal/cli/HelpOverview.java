package dev.labgate.internal.cli;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * {@code labgate --help}, from the annotations alone. Starting picocli would take most of the time:
 * its classes are too old for a class archive, so Java verifies them at every start.
 */
final class HelpOverview {
  static final int WIDTH = 100;
  private static final int INDENT = 16;

  private record Group(String job, List<Class<?>> commands) {}

  /** In place of picocli's own list, which would read every command's options at each start. */
  private static final List<Group> GROUPS =
      List.of(
          new Group(
              "Run a bench",
              List.of(
                  RunCommand.class,
                  ServeCommand.class,
                  QueueCommand.class,
                  StopCommand.class,
                  ResetCommand.class,
                  ResumeCommand.class)),
          new Group(
              "During a run",
              List.of(
                  PauseCommand.class,
                  PauseCommand.Continue.class,
                  AnswerCommand.class,
                  SkipCommand.class,
                  SkipCommand.Extend.class,
                  ApproveCommand.class,
                  ApproveCommand.Reject.class,
                  AckCommand.class,
                  LeaveCommand.class)),
          new Group(
              "Look back at runs",
              List.of(RunsCommand.class, DiagnoseCommand.class, ReplayCommand.class)),
          new Group(
              "Set up and look after a bench",
              List.of(
                  DiscoverCommand.class,
                  AssessCommand.class,
                  DoctorCommand.class,
                  ReadCommand.class,
                  NotifyCommand.class,
                  CalibrateCommand.class,
                  IdentifyCommand.class,
                  RefillCommand.class,
                  EmulateCommand.class,
                  ConformCommand.class)),
          new Group(
              "Connect and test an agent",
              List.of(
                  McpCommand.class,
                  EpisodesCommand.class,
                  StressCommand.class,
                  CompareCommand.class,
                  MergeCommand.class,
                  ExamCommand.class,
                  CasesCommand.class,
                  QualifyCommand.class)),
          new Group("Administer", List.of(TokensCommand.class, CompletionCommand.class)));

  private HelpOverview() {}

  static List<Class<?>> commands() {
    return GROUPS.stream().flatMap(group -> group.commands().stream()).toList();
  }

  static List<String> lines() {
    Command labgate = Main.class.getAnnotation(Command.class);
    List<String> lines = new ArrayList<>();
    lines.add("Usage: labgate COMMAND [OPTIONS]");
    lines.addAll(List.of(labgate.description()));
    lines.add("'labgate COMMAND --help' lists the options of each.");
    for (Group group : GROUPS) {
      lines.addAll(List.of("", group.job() + ":"));
      for (Class<?> type : group.commands()) {
        Command command = type.getAnnotation(Command.class);
        addRow(lines, command.name(), command.description()[0]);
      }
    }
    lines.addAll(List.of("", "Options:"));
    for (Field field : Main.class.getDeclaredFields()) {
      Option option = field.getAnnotation(Option.class);
      if (option != null) {
        String names = String.join(", ", option.names());
        addRow(lines, String.join(" ", names, option.paramLabel()), option.description()[0]);
      }
    }
    lines.addAll(List.of("", "Exit codes:"));
    for (String entry : labgate.exitCodeList()) {
      int colon = entry.indexOf(':');
      addRow(lines, entry.substring(0, colon), entry.substring(colon + 1));
    }
    return lines;
  }

  private static void addRow(List<String> lines, String name, String text) {
    StringBuilder line = new StringBuilder("  ").append(name);
    for (String word : text.split(" ", -1)) {
      if (line.length() + word.length() >= WIDTH) {
        lines.add(line.toString());
        line.setLength(0);
      }
      line.append(" ".repeat(Math.max(1, INDENT - line.length()))).append(word);
    }
    lines.add(line.toString());
  }
}
