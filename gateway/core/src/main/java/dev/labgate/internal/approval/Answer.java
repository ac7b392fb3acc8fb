package dev.labgate.internal.approval;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.labgate.internal.files.Sha256;

/**
 * A person's word on one request.
 *
 * @param seal a SHA-256 of all the rest. It has no key: it shows an alteration, not who wrote it
 */
public record Answer(Binding binding, String decision, String approver, String seal) {
  static final String APPROVED = "approved";
  static final String REJECTED = "rejected";

  public static Answer of(Binding binding, boolean approved, String approver) {
    Answer unsealed = new Answer(binding, approved ? APPROVED : REJECTED, approver, "");
    return new Answer(
        binding, unsealed.decision, approver, Sha256.of(unsealed.toJson().toString()));
  }

  boolean approves() {
    return decision.equals(APPROVED);
  }

  boolean isIntact() {
    return equals(of(binding, approves(), approver));
  }

  public ObjectNode toJson() {
    return binding.toJson().put("decision", decision).put("approver", approver).put("seal", seal);
  }

  public static Answer fromJson(JsonNode json) {
    return new Answer(
        Binding.fromJson(json),
        json.path("decision").asText(),
        json.path("approver").asText(),
        json.path("seal").asText());
  }
}
