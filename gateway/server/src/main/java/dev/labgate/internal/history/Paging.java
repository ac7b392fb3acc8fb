package dev.labgate.internal.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.files.Json;
import dev.labgate.internal.files.Names;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Paging by cursor, so that what is added meanwhile is neither repeated nor skipped. */
final class Paging {
  private Paging() {}

  static ObjectNode ofNames(
      List<String> names, @Nullable String from, int limit, Function<String, JsonNode> item) {
    int first = 0;
    if (from != null) {
      first = names.indexOf(from);
      if (first < 0) {
        throw new BadInput("from must be a page's next, and " + Names.quote(from) + " is none");
      }
    }
    int end = Math.min(names.size(), first + limit);
    ObjectNode page = Json.object();
    page.putArray("items").addAll(names.subList(first, end).stream().map(item).toList());
    return page.put("next", end < names.size() ? names.get(end) : null);
  }

  static ObjectNode ofNumbered(List<? extends JsonNode> items, @Nullable Long next) {
    ObjectNode page = Json.object();
    page.putArray("items").addAll(items);
    return page.put("next", next);
  }
}
