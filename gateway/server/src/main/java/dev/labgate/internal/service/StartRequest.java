package dev.labgate.internal.service;

import dev.labgate.internal.journal.RunLabels;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run, in the words of the command line. What is null takes its default.
 *
 * @param target such as {@code temperature=37,ph=7.4}
 * @param recipe one of the {@link RunChoices}'s, as are {@code agent} and {@code prompt}
 * @param recipeText a recipe itself, in place of a name
 * @param settings the recipe's parameters, each {@code NAME=VALUE}
 * @param goal for a language model, in plain words
 * @param maxTime such as {@code 30m}
 */
public record StartRequest(
    @Nullable String target,
    @Nullable String recipe,
    @Nullable String recipeText,
    List<String> settings,
    @Nullable String agent,
    @Nullable String goal,
    @Nullable String prompt,
    @Nullable String maxTime,
    RunLabels labels) {}
