package dev.labgate.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rows of plain text under a title, for a page, a Markdown file or a terminal. */
public record Table(String title, String note, List<String> header, List<List<String>> rows) {
  /** Cells up to this length, such as figures, stay on one line. */
  private static final int UNBROKEN = 28;

  /** An empty table, to which rows are then added. */
  public static Table of(String title, String note, String... header) {
    return new Table(title, note, List.of(header), new ArrayList<>());
  }

  public void add(String... cells) {
    rows.add(List.of(cells));
  }

  /** As a section of a Markdown file. */
  public String markdown() {
    StringBuilder out = new StringBuilder("## " + Text.markdown(title) + "\n\n");
    if (!note.isEmpty()) {
      out.append(Text.markdown(note)).append("\n\n");
    }
    out.append(markdownRow(header)).append("|").append("---|".repeat(header.size())).append('\n');
    rows.forEach(row -> out.append(markdownRow(row)));
    return out.append('\n').toString();
  }

  /** The header and rows in aligned columns. */
  public String plain() {
    List<List<String>> lines = Stream.concat(Stream.of(header), rows.stream()).toList();
    int[] widths = new int[header.size()];
    Arrays.setAll(widths, i -> lines.stream().mapToInt(row -> row.get(i).length()).max().orElse(0));
    StringBuilder out = new StringBuilder();
    for (List<String> row : lines) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append(Text.line(row.get(i))).append(" ".repeat(widths[i] - row.get(i).length() + 2));
      }
      out.append(line.toString().stripTrailing()).append('\n');
    }
    return out.toString();
  }

  String html() {
    return "<div class=\"scroll\"><table><thead>"
        + htmlRow(header, "th")
        + "</thead><tbody>\n"
        + rows.stream().map(row -> htmlRow(row, "td")).collect(Collectors.joining())
        + "</tbody></table></div>\n";
  }

  private static String markdownRow(List<String> cells) {
    return cells.stream().map(Text::markdown).collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  private static String htmlRow(List<String> cells, String tag) {
    return cells.stream()
        .map(
            cell ->
                "<"
                    + tag
                    + (tag.equals("td") && cell.length() <= UNBROKEN ? " class=\"short\">" : ">")
                    + Text.markup(cell)
                    + "</"
                    + tag
                    + ">")
        .collect(Collectors.joining("", "<tr>", "</tr>\n"));
  }
}
