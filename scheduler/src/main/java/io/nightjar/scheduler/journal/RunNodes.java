package io.nightjar.scheduler.journal;

/** The znodes of one run. */
record RunNodes(String run) {
  static final String LEASE = "lease";
  static final String OWNER_PREFIX = "owner-";

  /** Dies with the owner's session, which tells others that they may take over. */
  String lease() {
    return run + "/" + LEASE;
  }

  /** One epoch of ownership. Every write of the owner touches it, and a takeover removes it. */
  String owner(String epoch) {
    return run + "/" + OWNER_PREFIX + epoch;
  }

  /** There if somebody has asked the owner to stop. */
  String cancel() {
    return run + "/cancel";
  }

  /** There if standbys have taken the run: how many, and how far it had got. */
  String adoptions() {
    return run + "/adoptions";
  }

  String statements() {
    return run + "/statements";
  }

  String statement(int index) {
    return statements() + "/" + index;
  }

  String stage(int statement, String id) {
    return statement(statement) + "/" + id;
  }
}
