package dev.labgate.internal.llm;

import dev.labgate.internal.agent.Agent;
import dev.labgate.internal.agent.AgentFactory;
import dev.labgate.internal.agent.Goal;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives each task an agent with its own model, history and budget. */
public record LlmAgents(
    Prompt prompt, Supplier<LanguageModel> models, LlmBudget budget, @Nullable Goal goal)
    implements AgentFactory {
  /** Agents on a model of your own, such as a scripted one, with no budget. */
  public static LlmAgents on(LanguageModel model, Prompt prompt) {
    return new LlmAgents(prompt, () -> model, LlmBudget.NONE, null);
  }

  @Override
  public Agent newAgent() {
    return new LlmAgent(prompt, models.get(), budget, goal);
  }

  @Override
  public AgentFactory toward(Goal wanted) {
    return prompt.plans()
        ? new LlmAgents(prompt, models, budget, wanted)
        : AgentFactory.super.toward(wanted);
  }

  @Override
  public String instructions() {
    return prompt.instructions();
  }

  @Override
  public boolean external() {
    return true;
  }
}
