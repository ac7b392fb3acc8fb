package dev.labgate.internal.schemas;

import static dev.labgate.internal.schemas.Shape.file;
import static dev.labgate.internal.schemas.Shape.oneOf;
import static dev.labgate.internal.schemas.Shape.text;
import static dev.labgate.internal.schemas.Shape.whole;

import dev.labgate.internal.llm.Prompt;

final class PromptSchema {
  private PromptSchema() {}

  static Shape shape() {
    return file("labgate prompt")
        .need("version", whole(1, Prompt.MAX_VERSION), "Raise it with each change")
        .need("mode", oneOf("step", "plan"), "Whether the model decides each step, or sets targets")
        .key("history", whole(0, Prompt.MAX_HISTORY), "Earlier decisions in each question")
        .need("instructions", text(), "The system message");
  }
}
