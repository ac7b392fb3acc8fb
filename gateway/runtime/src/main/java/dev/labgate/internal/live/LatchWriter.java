package dev.labgate.internal.live;

import dev.labgate.interlock.Event;
import dev.labgate.interlock.Trip;
import dev.labgate.interlock.Unproved;
import dev.labgate.internal.files.BadInput;
import dev.labgate.internal.session.TripStore;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes trips and resets to the latch in order, on a thread of its own. */
final class LatchWriter implements TripStore, AutoCloseable {
  private final Latch latch;
  private final List<Trip> trips;
  private final Unproved unproved;
  private final EventQueue queue = new EventQueue("latch", this::write);
  private volatile @Nullable String failure;
  private @Nullable Unproved unwritten;

  LatchWriter(Latch latch, List<Trip> trips, Unproved unproved) {
    this.latch = latch;
    this.trips = trips;
    this.unproved = unproved;
  }

  @Override
  public List<Trip> trips() {
    return trips;
  }

  @Override
  public Unproved unproved() {
    return unproved;
  }

  @Override
  public void keep(Event event) {
    queue.accept(event);
  }

  @Override
  public void then(Runnable task) {
    queue.later(task);
  }

  /** Final once this is closed. */
  @Override
  public Optional<String> failure() {
    return Optional.ofNullable(failure);
  }

  @Override
  public void close() {
    queue.close();
  }

  private void writeUnproved() throws IOException {
    if (unwritten != null) {
      latch.keep(unwritten);
      unwritten = null;
    }
  }

  private void write(Event event) {
    if (event instanceof Event.ProofChanged changed) {
      unwritten = changed.unproved();
      if (failure != null) {
        return; // Writing this would not mend the latch. It goes with the next trip or reset.
      }
    }
    try {
      if (event instanceof Event.Tripped trip) {
        latch.add(trip.trip());
      } else if (event instanceof Event.Reset) {
        writeUnproved(); // Without these figures, only the trip keeps the next start from harm.
        latch.clear();
      }
      writeUnproved();
      failure = null;
    } catch (IOException e) {
      failure = "the latch " + latch.file() + " could not be written: " + e;
    } catch (BadInput e) {
      failure = e.getMessage();
    }
  }
}
