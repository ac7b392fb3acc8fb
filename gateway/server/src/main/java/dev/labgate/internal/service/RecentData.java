package dev.labgate.internal.service;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the live plots show, oldest first.
 *
 * @param marks the news of kinds {@code dose}, {@code veto}, {@code trip} and {@code run}
 */
public record RecentData(List<Point> points, List<FeedEvent> marks) {
  /**
   * One moment.
   *
   * @param held whether the interlock had a hold
   * @param values {@code setpoint_c}, and for each quantity its key, {@code target_KEY} and {@code
   *     band_KEY}. Null where there was no good reading, or no target
   */
  public record Point(
      double timeS, boolean held, @JsonAnyGetter Map<String, @Nullable Double> values) {}
}
