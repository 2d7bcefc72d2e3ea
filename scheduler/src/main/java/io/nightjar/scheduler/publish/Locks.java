package io.nightjar.scheduler.publish;

import io.nightjar.runtime.error.UserException;
import io.nightjar.scheduler.journal.RunJournal;
import io.nightjar.scheduler.storage.DurableFiles;
import io.nightjar.scheduler.zookeeper.Coordinator;
import io.nightjar.scheduler.zookeeper.Coordinators;
import io.nightjar.scheduler.zookeeper.Node;
import io.nightjar.scheduler.zookeeper.Tree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Gives out locks on scopes in which nothing is half published. */
public final class Locks {
  private final Coordinator coordinator;
  private final DurableFiles files;
  private final RunJournal journal;
  private final ScopeLock.Patience patience;

  public Locks(
      Coordinator coordinator,
      DurableFiles files,
      RunJournal journal,
      ScopeLock.Patience patience) {
    this.coordinator = coordinator;
    this.files = files;
    this.journal = journal;
    this.patience = patience;
  }

  /** Waits for a scope, and first fulfils any intent that a dead holder has left in it. */
  public ScopeLock acquire(Scope wanted) throws IOException {
    Scope scope = wanted;
    while (true) {
      ScopeLock lock = ScopeLock.acquire(coordinator, journal, scope, patience);
      boolean handedOut = false;
      try {
        List<Intent> pending = intentsIn(lock.scope());
        scope = pending.stream().map(Intent::scope).reduce(scope, Scope::plus);
        if (lock.scope().covers(scope)) {
          for (Intent intent : pending) {
            intent.fulfil(coordinator, files, lock);
          }
          handedOut = true;
          return lock;
        }
      } finally {
        if (!handedOut) {
          lock.close();
        }
      }
    }
  }

  /** Returns once the statement with this token has no renames left to make. */
  public void settle(String token) throws IOException {
    for (Optional<Intent> intent = Intent.read(coordinator, token);
        intent.isPresent();
        intent = Intent.read(coordinator, token)) {
      try {
        acquire(intent.get().scope()).close();
      } catch (LockLostException e) {
        // A new lock finds whatever is left.
      }
    }
  }

  /**
   * A number that is the same at two moments only if no renames were under way between them, which
   * spares most readers a lock. Empty while some are.
   */
  public OptionalInt calm() throws IOException {
    Node intents = coordinator.readLatest(Tree.INTENTS).orElseThrow();
    return intents.children() == 0 ? OptionalInt.of(intents.childVersion()) : OptionalInt.empty();
  }

  /** Ends an intent whose renames can never be made. Its files stay where they are. */
  public static void abandon(Coordinator coordinator, String token) throws IOException {
    Intent intent =
        Intent.read(coordinator, Coordinators.nodeName(token))
            .orElseThrow(() -> new UserException("No publication " + token + " is pending"));
    coordinator.ensure(intent.removal());
  }

  private List<Intent> intentsIn(Scope scope) throws IOException {
    List<Intent> intents = new ArrayList<>();
    for (String token : coordinator.children(Tree.INTENTS)) {
      Intent.read(coordinator, token)
          .filter(intent -> intent.scope().conflictsWith(scope))
          .ifPresent(intents::add);
    }
    return intents;
  }
}
