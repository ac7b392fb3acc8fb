package dev.labgate.internal.profile;

import dev.labgate.api.Command;
import dev.labgate.api.Quantity;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Exchanges as the instrument's manual gives them, with what they mean.
 *
 * @param command null for a poll
 * @param exchanges each request, register, node or topic with what the instrument gives for it.
 *     Those of the first example hold in the others too, unless replaced
 * @param reads what a poll must give; NaN for a bad reading
 */
public record Example(
    @Nullable Command command, Map<String, String> exchanges, Map<Quantity, Double> reads) {
  public Example {
    exchanges = Collections.unmodifiableMap(new LinkedHashMap<>(exchanges));
    reads = Collections.unmodifiableMap(new LinkedHashMap<>(reads));
  }
}
