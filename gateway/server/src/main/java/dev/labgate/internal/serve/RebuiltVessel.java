package dev.labgate.internal.serve;

import dev.labgate.internal.files.PlantFile;
import dev.labgate.internal.history.RerunStart;
import dev.labgate.internal.journal.Journal;
import dev.labgate.internal.journal.format.RecordedTask;
import dev.labgate.internal.journal.recording.Recovery;
import dev.labgate.internal.journal.replay.Replay;
import dev.labgate.internal.rig.Rig;
import dev.labgate.internal.session.BenchSession;
import dev.labgate.internal.sim.Fault;
import dev.labgate.internal.sim.PlantOptions;
import java.util.List;

/** The simulated vessel of a run that is to go on, made again from the run's record. */
final class RebuiltVessel {
  private final String runId;
  private final List<Fault> faults;
  private final Rig rig;

  /** Touches nothing of the served bench. A long run takes some seconds. */
  RebuiltVessel(Journal journal, Recovery recovery) {
    runId = recovery.run().id();
    RecordedTask asked = recovery.assignment();
    faults = RerunStart.faults(journal, runId, asked).stream().map(Fault::parse).toList();
    PlantFile plant = RerunStart.of(journal, recovery.run(), recovery.benchFile()).file().plant();
    rig = new Rig(asked.bench(), asked.seed(), PlantOptions.of(plant.spec())).faults(faults);
    Replay.rebuild(journal, recovery, rig);
  }

  /** Puts it in place of the served one, and gives the zero of the run's clock on the bench's. */
  long install(PacedBackend simulation, BenchSession session) {
    long originNanos = simulation.scheduler().nanos() - rig.scheduler().nanos();
    BoundedWait.fromInterlock(
        ServedRuns.HANDOVER_S,
        session.restart(
            () -> {
              simulation.takeOver(rig, faults);
              session.freshVessel();
              session.inventory().replaceBy(rig.session().inventory(), runId);
            }));
    return originNanos;
  }
}
