package dev.labgate.internal.queue;

import org.jspecify.annotations.Nullable;

/**
 * What a queue is doing.
 *
 * @param status {@code idle}, {@code running}, {@code paused} or {@code waiting}
 * @param why what it waits for, as a sentence; otherwise empty
 * @param needs what a person must do: {@code continue}, {@code reset}, {@code device}, {@code
 *     approval} or {@code fresh_vessel}
 * @param length the entries that are queued
 * @param revision changes whenever an entry does
 */
public record QueueStatus(
    String status, String why, @Nullable String needs, long length, long revision) {}
