package dev.labgate.internal.llm;

import dev.labgate.internal.agent.Agent;
import dev.labgate.internal.agent.AgentFailure;
import dev.labgate.internal.agent.AgentProvider.Past;
import dev.labgate.internal.agent.Goal;
import dev.labgate.internal.agent.LlmExchange;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The model and the person of a recorded run, who say again what they said then. */
record RecordedModel(Supplier<Past> record) implements LanguageModel, Goal.Reviewer {
  /** It needs no server and no prompt file: the replies are known, whatever is asked. */
  Agent agent(@Nullable Goal goal) {
    LlmExchange first = record.get().exchange();
    boolean plans = first != null && first.source().prompt().mode().equals("plan");
    Prompt prompt = new Prompt("recorded", 1, plans, 0, "");
    return new LlmAgent(
        prompt,
        this,
        LlmBudget.NONE,
        goal == null ? null : new Goal(goal.text(), goal.maxTimeS(), this));
  }

  @Override
  public ModelReply ask(String instructions, String question) {
    Past past = record.get();
    LlmExchange exchange = past.exchange();
    if (exchange == null || (past.raw() == null && exchange.failures().isEmpty())) {
      throw new AgentFailure("the model is asked, and the record has no reply here");
    }
    return new ModelReply(past.raw(), exchange.usage(), exchange.failures());
  }

  @Override
  public boolean mayBeAskedAgain() {
    LlmExchange exchange = record.get().exchange();
    return exchange != null && exchange.result() != LlmExchange.Result.NOT_ASKED;
  }

  @Override
  public Goal.@Nullable Answer on(String plan) {
    Past past = record.get();
    String revision = past.checkpoint().path(LlmAgent.REVISION).asText();
    if (!revision.isEmpty()) {
      return revision.equals(LlmAgent.WAITS)
          ? null
          : new Goal.Answer(false, "the person on record");
    }
    boolean yes = past.checkpoint().path(PlanProgress.APPROVED).asBoolean();
    return yes || past.failed() ? new Goal.Answer(yes, "the person on record") : null;
  }
}
